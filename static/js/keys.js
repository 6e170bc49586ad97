// A control with data-key answers to that key. "?" lists them.

const help = document.getElementById("keys");

function listKeys() {
  const rows = [...document.querySelectorAll("[data-key]")].flatMap((control) => {
    const [key, what] = [document.createElement("dt"), document.createElement("dd")];
    key.append(Object.assign(document.createElement("kbd"), { textContent: control.dataset.key.toUpperCase() }));
    what.textContent = control.id === "next" ? "Move play on" : (control.ariaLabel ?? (control.labels?.[0] ?? control).textContent);
    return [key, what];
  });
  help.querySelector("dl").replaceChildren(...rows);
  help.showModal();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const typing = event.target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  if (typing && event.key === "Escape") event.target.blur();
  const curtain = document.querySelector("#curtain[open]");
  if (curtain && event.key === "c") return curtain.close();
  if (typing || document.querySelector("dialog[open]")) return;
  if (event.key === "?") return listKeys();
  const control = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else control.click();
});
