// Makes a turn or a fall hard to miss: from another tab, or from far down a sheet.
import { announce } from "./frames.js";

const title = document.title;
const urgent = () => [...document.querySelectorAll(".alert.fall, .alert.death, .alert.mine")];
const turn = () => document.getElementById("status").dataset.myTurn;
let seen = new Set(urgent().map((alert) => alert.id));
let lastTurn = turn();

function notice() {
  const alerts = urgent();
  const news = [turn() && "Your turn", alerts[0]?.querySelector("h2").textContent.trim()].filter(Boolean);
  document.title = news.length ? `● ${[...news, title].join(" · ")}` : title;
  const fresh = alerts.find((alert) => !seen.has(alert.id));
  if (fresh && !document.activeElement.matches("input, textarea")) fresh.scrollIntoView({ block: "nearest" });
  if (fresh?.matches(".fall, .death")) announce("chime", "fall");
  else if (fresh || (turn() && turn() !== lastTurn)) announce("chime", "turn");
  seen = new Set(alerts.map((alert) => alert.id));
  lastTurn = turn();
}

document.addEventListener("table:updated", notice);
notice();
