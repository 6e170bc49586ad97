// Turns clicks and forms into commands. The data attributes are listed in docs/architecture.md.
import { fieldsOf } from "./fields.js";
import { askForFaces } from "./real-dice.js";
import { hideRefusal, refusalOf, showRefusal } from "./refusals.js";
import { isOffline, send } from "./wire.js";

const LOOKS_LIKE_A_ROLL = /^([/!](r|roll|gr|gmr|gmroll|sr|selfroll)\s|\d*d[\d%])/i;
const commandOf = (element) => JSON.parse(element?.dataset.command ?? "{}");

export async function run(source, control, command, dice) {
  if (source.ariaBusy === "true") return;
  hideRefusal();
  if (isOffline()) return showRefusal(control, { error: "You are offline. Try again once the table is back." });
  const barred = refusalOf(source, control, command);
  if (barred) return showRefusal(control, barred, (again) => run(source, control, again, dice));
  const faces = await askForFaces(dice);
  if (!faces) return;
  // The chat box is free for the next line at once, and gets its text back if that is refused.
  const box = source.elements?.[source.dataset.clears];
  if (box) box.value = "";
  else source.ariaBusy = "true";
  const { then } = { ...source.dataset, ...control.dataset };
  const answer = await send(faces.length ? { ...command, faces } : command);
  source.ariaBusy = null;
  if (!answer.ok) {
    if (box) box.value = [command[box.name], box.value].join(" ").trim();
    if ("onChange" in source.dataset && !("keep" in source.dataset)) source.reset();
    return showRefusal(control, answer, (again) => run(source, control, again));
  }
  if (source.reset && !box && !("keep" in source.dataset) && !("changes" in source.dataset)) source.reset();
  if (answer.link) {
    document.getElementById("new-link").value = new URL(answer.link, location);
    document.getElementById("link").showModal();
  }
  if (then) location.hash = then.replace("@", answer.log?.find((line) => line.about)?.about ?? "");
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button || !(button.dataset.command || button.form?.dataset.command)) return;
  // By its second click, a double click may be over a new button with a fresh token.
  if (event.detail > 1) return event.preventDefault();
  if (button.type !== "button" || !button.dataset.command) return;
  if (button.dataset.confirm && !button.dataset.barred && !confirm(button.dataset.confirm)) return;
  run(button, button, commandOf(button), button.dataset.dice);
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.command) return;
  event.preventDefault();
  const command = { ...commandOf(form), ...fieldsOf(form, submitter), ...commandOf(submitter) };
  if ("turn" in form.dataset) command.token = document.getElementById("status").dataset.token;
  if (form.dataset.weaponFrom) command.weapon = document.getElementById(form.dataset.weaponFrom).elements.weapon.value;
  let dice = submitter?.dataset.dice ?? form.querySelector(":checked[data-dice]")?.dataset.dice ?? form.dataset.dice;
  if (form.id === "say" && command.audience !== "blind" && (command.audience || LOOKS_LIKE_A_ROLL.test(command.text))) {
    dice = command.text;
  }
  run(form, submitter ?? form, command, dice);
});

document.addEventListener("change", ({ target }) => {
  if (target.form && "onChange" in target.form.dataset) target.form.requestSubmit();
});
