// For someone who throws real dice: asks for the faces before a roll is sent.

const toggle = document.getElementById("real-dice");
const dialog = document.getElementById("faces");

toggle.checked = localStorage.getItem("real-dice") === "on";
toggle.addEventListener("change", () => localStorage.setItem("real-dice", toggle.checked ? "on" : ""));

// The faces typed in, or null if the roll was called off.
export function askForFaces(dice) {
  if (!toggle.checked || !dice) return [];
  const form = dialog.querySelector("form");
  form.reset();
  dialog.returnValue = "";
  dialog.querySelector("[data-which]").textContent = dice;
  dialog.showModal();
  return new Promise((resolve) => {
    const faces = () => (form.faces.value.match(/\d+/g) ?? []).map(Number);
    dialog.addEventListener("close", () => resolve(dialog.returnValue ? faces() : null), { once: true });
  });
}
