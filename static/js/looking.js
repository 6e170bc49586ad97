// Tells the server when nobody is looking at this page, so that the seat's notices are sent.
import { tell } from "./wire.js";

const IDLE_MS = 5 * 60 * 1000;
let touched = Date.now();
let told = true;

function report() {
  const looking = !document.hidden && Date.now() - touched < IDLE_MS;
  if (looking !== told) tell({ looking });
  told = looking;
}

function touch() {
  touched = Date.now();
  report();
}

for (const name of ["pointerdown", "pointermove", "keydown", "wheel", "visibilitychange"]) {
  addEventListener(name, touch, { capture: true, passive: true });
}
document.addEventListener("htmx:after:ws:connection", () => {
  told = true;
  report();
});
setInterval(report, IDLE_MS / 10);
