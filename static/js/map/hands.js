// Mouse, touch and keyboard, all turned into the same gestures.
import { point as pointAt } from "../creatures.js";
import { camera, keepInView, toMap, view, zoom } from "./camera.js";
import { bodyOf, cellOf, chart, isGm, isMine, tokens } from "./chart.js";
import { canvas, cellsPath, overlays, pathOf, redraw, repaint, stroke } from "./drawing.js";
import { pointAtDoor, pointAtTrap } from "./fittings.js";
import { ROW, gap } from "./grid.js";
import { ink } from "./ink.js";
import { TOOLS, UNCHANGED, carry, ping, say, selected, swingDoorNear, toolChosen } from "./moving.js";

const SLOP = 6; // pixels
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ON_EDGES = ["wall", "trace", "door", "locked", "portcullis", "secret", "erase"];
const fingers = new Map();
let gesture = null;
let press = null;
let cursor = null;
let chosen = null;

const tool = () => toolChosen()?.value ?? "move";
const tokenAt = (point) => tokens().filter((token) => bodyOf(token).includes(chart.grid.cellAt(point))).sort((one, other) => isMine(other) - isMine(one))[0];

// The plain hand aims what the action bar holds, selects with Shift, and otherwise carries a token.
function grasp(point, token, withShift) {
  const other = TOOLS.aim?.(point, token) ?? (withShift ? TOOLS.select?.(point, token) : null);
  if (other) return other;
  if (token && !selected.has(token.dataset.creature)) selected.clear();
  return token && isMine(token) ? carry(token, point) : null;
}

function begin(point, token, withShift = false) {
  gesture = tool() === "move" ? grasp(point, token, withShift) : (TOOLS[tool()]?.(point, token) ?? null);
  overlays.set("gesture", gesture?.draw ?? (() => {}));
}

function end(how) {
  const ended = gesture;
  gesture = null;
  ended?.[how]?.();
  if (!ended?.lingers || how === "cancel") {
    overlays.delete("gesture");
    say();
  }
  repaint();
}

// A player who taps their own token can then tap where it goes, which a thumb does better than a drag.
function tap(point, token) {
  const walker = chosen;
  // The map is at rest, and its tiles would add to every frame.
  redraw();
  if (!token) selected.clear();
  chosen = !isGm && !("aiming" in document.body.dataset) && token && isMine(token) && token !== walker ? token : null;
  overlays.set("chosen", () => chosen && stroke(cellsPath([cellOf(chosen)]), ink.accent, 0.08, 2));
  if (chosen) say("Tap where to go.");
  else if (token) pointAt([token.dataset.creature], token.getBoundingClientRect());
  else if (pointAtDoor(point, walker ? 0.25 : 0.42)) return;
  else if (walker?.isConnected) {
    gesture = carry(walker);
    gesture.to(point);
    end("finish");
  } else pointAtTrap(point);
}

view.addEventListener("pointerdown", (event) => {
  if (event.target.closest(".zoom") || (event.target.closest("a") && tool() === "move")) return;
  view.setPointerCapture(event.pointerId);
  fingers.set(event.pointerId, [event.clientX, event.clientY]);
  overlays.delete("cursor");
  end("cancel");
  const [point, token] = [toMap(event.clientX, event.clientY), event.target.closest(".token")];
  press = fingers.size === 1 && event.button === 0 ? { at: [event.clientX, event.clientY], point, token } : null;
  if (press) begin(point, token, event.shiftKey);
});

view.addEventListener("pointermove", (event) => {
  const [was, now] = [fingers.get(event.pointerId), [event.clientX, event.clientY]];
  if (!was || (press && gap(press.at, now) < SLOP)) return;
  press = null;
  fingers.set(event.pointerId, now);
  const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
  if (gesture?.to?.(toMap(...now)) === UNCHANGED) return;
  if (!gesture) {
    if (other) zoom(gap(now, other) / (gap(was, other) || 1), toMap((now[0] + other[0]) / 2, (now[1] + other[1]) / 2));
    camera.x -= (now[0] - was[0]) / camera.scale / fingers.size;
    camera.y -= (now[1] - was[1]) / camera.scale / fingers.size;
  }
  repaint();
});

for (const [name, how] of [["pointerup", "finish"], ["pointercancel", "cancel"]]) {
  view.addEventListener(name, (event) => {
    if (!fingers.delete(event.pointerId)) return;
    const isTap = press && !gesture?.ownsTap;
    end(how);
    if (isTap && how === "finish" && tool() === "move") tap(press.point, press.token);
    press = null;
  });
}

view.addEventListener("contextmenu", (event) => event.preventDefault());
view.addEventListener("dblclick", (event) => tool() === "move" && !event.shiftKey && !event.target.closest(".zoom, [data-outlining]") && ping(toMap(event.clientX, event.clientY)));
view.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(-Math.max(-100, Math.min(100, event.deltaY * (event.deltaMode ? 30 : 1))) / (event.ctrlKey ? 100 : 500)), toMap(event.clientX, event.clientY));
  repaint();
}, { passive: false });

function stepCursor([across, down]) {
  const { grid } = chart;
  if (ON_EDGES.includes(tool())) return [cursor[0] + across / 2, cursor[1] + (down * grid.rowHeight) / 2];
  const cell = grid.cellAt(cursor);
  // On hexes, up and down zigzag so as to keep to a column.
  const slant = grid.hex && down ? Math.floor((Math.floor(cell / ROW) + down) / 2) - Math.floor(Math.floor(cell / ROW) / 2) : 0;
  return grid.centre(cell + across + down * ROW - slant);
}

function drawCursor() {
  const [x, y] = cursor;
  stroke(ON_EDGES.includes(tool()) ? pathOf([[[x - 0.2, y], [x + 0.2, y]], [[x, y - 0.2], [x, y + 0.2]]]) : cellsPath([chart.grid.cellAt(cursor)]), ink.accent, 0.08, 3);
}

view.addEventListener("focusin", ({ target }) => {
  if (!target.matches(":is(.token, canvas):focus-visible")) return;
  cursor = chart.grid.centre(target === canvas ? chart.grid.cellAt([camera.x, camera.y]) : cellOf(target));
  keepInView(cursor);
  overlays.set("cursor", drawCursor);
  redraw();
});

view.addEventListener("keydown", (event) => {
  if (event.target.closest(".zoom") || event.ctrlKey || event.metaKey || event.altKey) return;
  const held = event.target.closest(".token");
  cursor ??= chart.grid.centre(chart.grid.cellAt([camera.x, camera.y]));
  if (held && !gesture) cursor = chart.grid.centre(cellOf(held));
  if (ARROWS[event.key]) {
    if (!gesture && tool() === "move" && (held || event.shiftKey || view.matches("[data-outlining]"))) begin(cursor, held, event.shiftKey);
    cursor = stepCursor(ARROWS[event.key]);
    gesture?.to?.(cursor);
    keepInView(cursor);
  } else if (event.key === "Enter" || event.key === " ") {
    const token = held ?? tokenAt(cursor);
    if (gesture) end("finish");
    else {
      begin(cursor, token, event.shiftKey);
      const isPlain = tool() === "move";
      if (token && isPlain && !gesture?.ownsTap) pointAt([token.dataset.creature], token.getBoundingClientRect());
      if (!gesture?.to || (isPlain && gesture.ownsTap)) end("finish");
    }
  } else if (event.key === "Escape") end("cancel");
  else if (event.key === "o") swingDoorNear(cursor, 1.6);
  else if (event.key === "i") pointAtTrap(cursor) || pointAtDoor(cursor, 1.6);
  else if (event.key === "g") ping(cursor);
  else if ("+=-".includes(event.key)) zoom(event.key === "-" ? 0.8 : 1.25, cursor);
  else return;
  event.preventDefault();
  overlays.set("cursor", drawCursor);
  repaint();
});

document.addEventListener("change", ({ target }) => {
  if (target.name !== "tool") return;
  end("cancel");
  const text = document.getElementById("map-text");
  if (text) text.placeholder = target.dataset.asks ?? "";
});
