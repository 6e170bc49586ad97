// Makes a turn or a fall hard to miss: from another tab, or from far down a sheet.

const title = document.title;
const urgent = () => [...document.querySelectorAll(".alert.fall, .alert.death, .alert.mine")];
let seen = new Set(urgent().map((alert) => alert.id));

function notice() {
  const alerts = urgent();
  const myTurn = "myTurn" in document.getElementById("status").dataset;
  const news = alerts[0]?.querySelector("h2").textContent.trim() ?? (myTurn ? "Your turn" : "");
  document.title = news ? `● ${news} · ${title}` : title;
  const fresh = alerts.find((alert) => !seen.has(alert.id));
  if (fresh && !document.activeElement.matches("input, textarea")) fresh.scrollIntoView({ block: "nearest" });
  seen = new Set(alerts.map((alert) => alert.id));
}

document.addEventListener("table:updated", notice);
notice();
