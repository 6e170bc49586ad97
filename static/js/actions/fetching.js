// The parts of the action bar that are asked for, and not pushed.
import { redraw } from "../drafts/drafts.js";

// Says whether an answer was drawn. A later request for the same part calls this one off.
export async function fetchInto(target, address) {
  let isDrawn = false;
  const draw = (event) => {
    const { text, response, drawnBy } = event.detail.ctx;
    if (drawnBy !== draw) return;
    event.preventDefault();
    isDrawn = response.status === 200;
    // htmx's own swap would know nothing of drafts.
    if (isDrawn) redraw(() => htmx.swap({ text, target, sourceElement: target, swap: "innerMorph" }));
  };
  target.addEventListener("htmx:before:swap", draw);
  await htmx.ajax("GET", address, { source: target, target, drawnBy: draw });
  target.removeEventListener("htmx:before:swap", draw);
  return isDrawn;
}
