// A second tap never lands on something else. For a moment after a command's button is pressed, and again whenever
// another control comes to that spot, a clear shield lies there. It goes by time, since Safari does not count taps.
import { showRefusal } from "./refusals.js";

const DOUBLE_TAP_MS = 400;
const NOTICING_MS = 500;
const WATCH_MS = 15000;
const CONTROL = "button, a[href], summary, label, select";
const shield = Object.assign(document.createElement("div"), { id: "tap-shield" });
// Looking lays the page out, so it is not done for what can bring no control: the shield, a wait, or floating results.
const isIdle = ({ target, addedNodes, removedNodes, attributeName }) =>
  attributeName === "aria-busy" ||
  [target, addedNodes[0], removedNodes[0]].includes(shield) ||
  target.closest?.("#results");
const observer = new MutationObserver((changes) => changes.every(isIdle) || look());
let press = null;
let lowering = 0;
let newcomer = null;

// An update may turn a button into another, so controls are told apart by what they say and do.
// One that people press several times has `data-again`. It is the same whatever it says, and tells of a lost tap.
function describe(control) {
  if (!control) return "";
  const { dataset, form, name, textContent } = control;
  const words = dataset.again ?? textContent;
  return [dataset.command, form?.dataset.command, control.getAttribute("href"), name, words].join();
}

function controlAt({ x, y, byKey }) {
  const top = byKey ? document.activeElement : document.elementsFromPoint(x, y).find((each) => each !== shield);
  return top?.closest(CONTROL);
}

function raise(duration) {
  Object.assign(shield.style, { left: `${press.x}px`, top: `${press.y}px` });
  (document.querySelector("dialog[open]") ?? document.body).append(shield);
  clearTimeout(lowering);
  lowering = setTimeout(() => shield.remove(), duration);
}

function forget() {
  observer.disconnect();
  shield.remove();
  press = newcomer = null;
}

function look() {
  if (performance.now() - press.at > WATCH_MS) return observer.disconnect();
  const control = controlAt(press);
  if (describe(control) === press.seen) return;
  press.seen = describe(control);
  if (!control) return;
  if (press.byKey) newcomer = { control, until: performance.now() + NOTICING_MS };
  else raise(NOTICING_MS);
}

function onClick(event) {
  const control = event.isTrusted && event.target.closest("button, a[href]");
  if (!control) return;
  const byKey = !event.detail;
  if (byKey && control === newcomer?.control && performance.now() < newcomer.until) {
    event.preventDefault();
    return event.stopPropagation();
  }
  press = { x: event.clientX, y: event.clientY, byKey, at: performance.now() };
  press.seen = describe(byKey ? controlAt(press) : event.target.closest(CONTROL));
  observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  const sends = control.dataset.command || (control.type === "submit" && control.form?.dataset.command);
  if (sends && !byKey) raise(DOUBLE_TAP_MS);
}

addEventListener("click", onClick, true);
addEventListener("pointerdown", ({ target }) => target === shield || forget(), true);
addEventListener("keydown", ({ key }) => ["Enter", " "].includes(key) || forget(), true);
addEventListener("wheel", forget, { passive: true });
// What it swallows must not move the focus or close a refusal. Safari aims a tap at whatever listens for clicks.
shield.addEventListener("mousedown", (event) => event.preventDefault());
for (const name of ["pointerdown", "click"]) shield.addEventListener(name, (event) => event.stopPropagation());
shield.addEventListener("click", () => {
  const control = controlAt(press);
  if (control?.dataset.again) showRefusal(control, { error: control.dataset.again });
});
