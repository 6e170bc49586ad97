// A pointer, two fingers or the keyboard on a wilderness map. What a hex is chosen for is left to tools.js.
import { COLUMN, hexUnder } from "./geometry.js";
import { chosenTool, strokeOf, useTool } from "./tools.js";

const ARROWS = { ArrowLeft: -COLUMN, ArrowRight: COLUMN, ArrowUp: -1, ArrowDown: 1 };
const ZOOMS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };
const TAP_PIXELS = 8;

const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

function listenToPointers(map) {
  const { canvas, camera } = map;
  const down = new Map();
  let press = null;

  const pixelOf = (event) => [event.offsetX, event.offsetY];
  function hexAt(pixel) {
    const at = hexUnder(map.ground.layout, camera.toMap(pixel));
    return map.ground.terrainAt(at) ? at : null;
  }

  // A quick hand skips hexes between two events.
  function paint(from, to) {
    const steps = Math.ceil((apart(from, to) / camera.size) * 3) || 1;
    for (let step = 1; step <= steps; step++) {
      const at = hexAt(from.map((part, axis) => part + ((to[axis] - part) * step) / steps));
      if (at !== null && at !== press.hexes.at(-1)) press.hexes.push(at);
    }
    map.stroke = strokeOf(map, press.hexes);
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, pixelOf(event));
    const isOnly = down.size === 1 && event.button === 0;
    press = isOnly ? { began: pixelOf(event), hexes: "drags" in chosenTool(map).dataset ? [] : null } : null;
    if (press?.hexes) paint(press.began, press.began);
    else map.stroke = null;
    map.redraw();
  });

  canvas.addEventListener("pointermove", (event) => {
    const [was, now] = [down.get(event.pointerId), pixelOf(event)];
    if (!was) return map.tell(hexAt(now));
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    down.set(event.pointerId, now);
    if (press?.hexes) paint(was, now);
    else if (other) camera.zoom(apart(now, other) / (apart(was, other) || 1), other);
    else camera.pan([now[0] - was[0], now[1] - was[1]]);
    if (press && !press.hexes && apart(press.began, now) > TAP_PIXELS) press = null;
    map.redraw();
  });

  for (const name of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(name, (event) => {
      const hexes = press && name === "pointerup" ? (press.hexes ?? [hexAt(press.began)]) : [];
      down.delete(event.pointerId);
      press = null;
      const chosen = hexes.filter((at) => at !== null);
      if (chosen.length) useTool(map, chosen, event.pointerType === "touch");
      else map.stroke = null;
      map.redraw();
    });
  }
  canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && map.tell(null));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  const zoomByWheel = (event) => {
    event.preventDefault();
    camera.zoom(Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) / 400), pixelOf(event));
    map.redraw();
  };
  canvas.addEventListener("wheel", zoomByWheel, { passive: false });
}

function listenToKeys(map) {
  map.canvas.addEventListener("keydown", (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const at = map.cursor ?? map.party?.at ?? map.ground.first;
    if (key in ARROWS) {
      map.point(map.ground.terrainAt(at + ARROWS[key]) ? at + ARROWS[key] : at);
      map.camera.keepInView(map.ground.centre(map.cursor));
    } else if (key in ZOOMS) map.camera.zoom(ZOOMS[key]);
    else if ((key === "Enter" || key === " ") && map.ground.terrainAt(at)) useTool(map, [at]);
    else if (key === "Escape" && map.stroke) map.stroke = null;
    else return;
    event.preventDefault();
    event.stopPropagation();
    map.redraw();
  });
}

export function listen(map) {
  listenToPointers(map);
  listenToKeys(map);
}
