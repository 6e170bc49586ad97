// The parts of the action bar that are asked for, and not pushed.

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => ctx.onSwap?.(ctx.response));

// Says whether an answer was drawn. A later request for the same part calls this one off.
export async function fetchInto(target, address) {
  let isDrawn = false;
  const onSwap = ({ status }) => (isDrawn = status === 200);
  await htmx.ajax("GET", address, { source: target, target, swap: "redraw", onSwap });
  return isDrawn;
}
