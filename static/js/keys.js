// A key works the first control in view whose data-key it is. templates/panels/keys.html lists them.

const isInView = (control) => control.checkVisibility?.() ?? control.offsetParent;

// The action bar is entered at its main button, so that Enter alone sends it.
function enter(group) {
  ([...group.querySelectorAll(".go"), ...group.querySelectorAll("button")].find(isInView) ?? group).focus();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const typing = event.target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  if (typing && event.key === "Escape") event.target.blur();
  const curtain = document.querySelector("#curtain[open]");
  if (curtain && event.key === "c") return curtain.close();
  if (typing || document.querySelector("dialog[open]")) return;
  if (event.key === "?") return document.getElementById("keys").showModal();
  const keyed = [...document.querySelectorAll(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`)];
  const control = keyed.find(isInView);
  if (!control) return;
  event.preventDefault();
  if (control.matches("a, button")) control.click();
  else enter(control);
});
