// Turns clicks and forms into commands. The data attributes are listed in docs/front-end.md.
import { autosave } from "./drafts/autosave.js";
import { draftsIn, isSending, savesItself } from "./drafts/drafts.js";
import { deliver } from "./drafts/outbox.js";
import { commandOf, fieldsOf } from "./fields.js";
import { announce } from "./frames.js";
import { hideRefusal, refusalOf, showRefusal } from "./refusals.js";
import { isOffline } from "./wire.js";

// The command as one more order for that creature's coming turn. An empty box means "not given".
export function asOrder(creature, command) {
  const order = JSON.parse(JSON.stringify(command, (_, value) => (value === "" ? undefined : value)));
  return { command: "give_orders", creature, orders: [order], add: true };
}

function meant(source, command) {
  const creature = source.closest("[data-order]")?.dataset.order;
  return creature ? asOrder(creature, command) : command;
}

export async function run(source, control, command, sent = draftsIn(source)) {
  if (source.ariaBusy === "true" || isSending(source)) return;
  hideRefusal();
  if (isOffline()) return showRefusal(control, { error: "You are offline. Try again once the table is back." });
  const barred = refusalOf(source, control, command);
  if (barred) return showRefusal(control, barred, (again) => run(source, control, again, sent));
  // The chat box is free for the next line at once, and gets its text back if that is refused.
  const clears = "clears" in source.dataset;
  if (!clears) source.ariaBusy = "true";
  const { then } = { ...source.dataset, ...control.dataset };
  const waits = !then && !clears && Boolean(source.closest("#drawer"));
  const answer = await deliver(command, sent, { clears, waits });
  source.ariaBusy = null;
  if (!answer.ok) return showRefusal(control, answer, (again) => run(source, control, again, sent));
  announce("done", { source });
  if (answer.link) {
    const base = document.querySelector("[data-network-origin]")?.dataset.networkOrigin || location;
    document.getElementById("new-link").value = new URL(answer.link, base);
    document.getElementById("link").showModal();
  }
  if (then) location.hash = then.replace("@", answer.log?.find((line) => line.about)?.about ?? "");
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.type !== "button" || !button.dataset.command) return;
  if (button.dataset.confirm && !button.dataset.barred && !confirm(button.dataset.confirm)) return;
  const command = commandOf(button);
  if (button.dataset.with) command[button.dataset.with] = button.form.elements[button.dataset.with].value;
  run(button, button, meant(button, command));
});

export function submit(form, submitter) {
  if (savesItself(form)) return autosave(form, true);
  const command = { ...commandOf(form), ...fieldsOf(form, submitter), ...commandOf(submitter) };
  if ("turn" in form.dataset) command.token = document.getElementById("status").dataset.token;
  if (form.dataset.weaponFrom) command.weapon = document.forms[form.dataset.weaponFrom]?.elements.weapon.value;
  announce("sending", { form, command });
  run(form, submitter ?? form, meant(form, command));
}

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.command) return;
  event.preventDefault();
  submit(event.target, event.submitter);
});
