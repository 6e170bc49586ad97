// Keeps a player's view on their character as it moves, whoever moves it.
import { camera, view } from "./camera.js";
import { redraw } from "./drawing.js";

// The view stays still while the character is this many pixels from every edge. On a phone that is not far.
const MARGIN = 120;
const GLIDE = 250; // ms
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let nextFrame = 0;

function glideTo([x, y]) {
  const [from, began] = [{ ...camera }, performance.now()];
  const step = () => {
    const done = calm.matches ? 1 : Math.min(1, (performance.now() - began) / GLIDE);
    const eased = 1 - (1 - done) ** 3;
    Object.assign(camera, { x: from.x + (x - from.x) * eased, y: from.y + (y - from.y) * eased });
    redraw();
    if (done < 1) nextFrame = requestAnimationFrame(step);
  };
  step();
}

function follow([x, y]) {
  const nearEdge = (away, length) => Math.abs(away) * camera.scale > length / 2 - MARGIN;
  if (nearEdge(x - camera.x, view.clientWidth) || nearEdge(y - camera.y, view.clientHeight)) glideTo([x, y]);
}

export function followTo(point) {
  cancelAnimationFrame(nextFrame);
  nextFrame = requestAnimationFrame(() => follow(point));
}

// A hand on the map has the last word.
for (const name of ["pointerdown", "wheel"]) {
  view.addEventListener(name, () => cancelAnimationFrame(nextFrame), { capture: true, passive: true });
}
