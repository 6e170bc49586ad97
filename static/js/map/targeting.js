// Aiming the spell, item or power that is chosen in the action bar. The server says who is caught in the end.
import { aimedFields, isFoe, nameOf } from "../actions/aim.js";
import { announce } from "../frames.js";
import { areaPaths, drawArea, wallPath } from "./areas.js";
import { keepInView, toMap, view } from "./camera.js";
import { bodyOf, chart, lengthInWords, tokenOf, tokens } from "./chart.js";
import { overlays, pathOf, repaint, stroke } from "./drawing.js";
import { border } from "./grid.js";
import { ink } from "./ink.js";
import { say, TOOLS, UNCHANGED } from "./moving.js";
import { blast, isOpen, place } from "./outlines.js";

const inWords = new Intl.ListFormat("en-GB");
let armed = null; // the outline, whose it is, and the form that will send it
let aim = null; // the cell that has been chosen
let shown = null; // what is drawn: that, or what the mouse is over

const userToken = () => armed && chart.sheet?.shown !== false && tokenOf(armed.creature);
const hasDirection = () => ["cone", "line", "wall"].includes(armed.shape);
const isRoundItsUser = () => !armed.range && ["circle", "square"].includes(armed.shape);

function startFor(cell) {
  const far = (each) => chart.grid.distance(each, cell);
  return bodyOf(userToken()).sort((one, other) => far(one) - far(other) || one - other)[0];
}

// An even square lies to the north-west of its cell's middle, so the hand holds it by its own.
function cellAt([x, y]) {
  const isEven = armed.shape === "square" && !chart.grid.hex && Math.round(armed.size / chart.sheet.feet) % 2 === 0;
  return chart.grid.cellAt(isEven ? [x + 0.49, y + 0.49] : [x, y]);
}

function mayCatch({ dataset: { creature } }) {
  if (armed.catches === "allies" || armed.catches === "foes") return isFoe(creature) === (armed.catches === "foes");
  return creature !== armed.creature || (armed.range > 0 && !hasDirection());
}

// As in rules/effects/kinds/wall.py: on the near side of the spot, and square to its user.
function wallAt(start, cell) {
  const { origin, cells } = blast({ shape: "circle", size: armed.size / 2, width: 0, range: armed.range }, start, cell);
  const [toX, toY] = place(origin - start);
  const isBeyond = (each) => {
    const [x, y] = place(each - origin);
    return (x * toX + y * toY) / Math.hypot(toX, toY) >= -0.25;
  };
  const back = (each) => chart.grid.steps.filter((step) => !isBeyond(each + step) && isOpen(each, step));
  const walls = cells.filter(isBeyond).flatMap((each) => back(each).map((step) => border(each, each + step)));
  return { origin, cells: [], walls };
}

function lay(cell) {
  const start = startFor(cell);
  if (hasDirection() && cell === start) return null;
  const feet = chart.grid.distance(start, cell) * chart.sheet.feet;
  const ways = { spot: () => ({ origin: cell, cells: [cell] }), wall: () => wallAt(start, cell) };
  const { origin, cells, walls = [] } = ways[armed.shape]?.() ?? blast(armed, start, cell);
  const inside = new Set(cells);
  const isCaught = (token) => !token.matches(".out") && mayCatch(token) && bodyOf(token).some((it) => inside.has(it));
  return {
    cell,
    feet,
    isTooFar: armed.range > 0 && feet > Math.max(armed.range, chart.sheet.feet),
    isStopped: armed.range > 0 && origin !== cell,
    caught:
      armed.shape in ways
        ? null
        : tokens()
            .filter(isCaught)
            .map((token) => token.dataset.creature),
    area: areaPaths(cells),
    walls: wallPath(walls),
    flight: pathOf([[start, origin].map((each) => chart.grid.centre(each))]),
  };
}

function describe({ feet, isTooFar, isStopped, caught }) {
  if (isTooFar) return `Too far: ${lengthInWords(feet)} of ${lengthInWords(armed.range)}.`;
  const stopped = isStopped ? "A wall stops it short. " : "";
  if (!caught) return stopped || `${lengthInWords(feet)} away.`;
  const names = (ids) => inWords.format(ids.map(nameOf));
  const friends = armed.catches === "allies" ? [] : caught.filter((id) => !isFoe(id));
  const others = caught.filter((id) => !friends.includes(id));
  const warning = friends.length ? `Friends in it: ${names(friends)}. ` : "";
  if (others.length) return `${stopped}${warning}Catches ${names(others)}.`;
  return stopped + (warning || "Catches nobody in sight.");
}

function show(cell) {
  shown = cell !== null && userToken() ? lay(cell) : null;
  repaint();
}

function aimAt(cell) {
  show(cell);
  if (!shown) return;
  aim = cell;
  const { caught } = shown;
  const fields = caught ? { aim, targets: [] } : { aim };
  announce("aimed", { fields, ids: caught ?? aimedFields().targets, words: describe(shown) });
}

function gesture(from, token) {
  // A spot may be for somebody, who is pointed at as usual.
  if (!userToken() || isRoundItsUser() || (armed.shape === "spot" && token && !token.matches(":focus-visible"))) {
    return null;
  }
  let cell = cellAt(from);
  return {
    ownsTap: true,
    to(point) {
      if (cell === cellAt(point) && cell === aim) return UNCHANGED;
      cell = cellAt(point);
      aimAt(cell);
      if (shown && armed.range) say(`${lengthInWords(shown.feet)} of ${lengthInWords(armed.range)}`);
    },
    finish() {
      if (!armed) return;
      aimAt(cell);
      if (shown && view.querySelector(":focus-visible")) armed.form.querySelector(".go").focus();
    },
  };
}

export function arm({ button, form, creature }) {
  const { shape, size, width, range, catches } = form.querySelector("[name=use]:checked")?.dataset ?? button.dataset;
  armed = shape
    ? { shape, size: Number(size), width: Number(width), range: Number(range), catches, form, creature }
    : null;
  aim = null;
  show(null);
  const token = userToken();
  view.toggleAttribute("data-outlining", Boolean(token) && !isRoundItsUser());
  if (!token) return;
  keepInView(chart.grid.centre(bodyOf(token)[0]));
  if (isRoundItsUser()) return aimAt(Number(token.dataset.cell));
  document.getElementById("tool-move").click();
  // From there, the arrows aim it.
  if (form.querySelector(".go:focus-visible")) token.focus();
}

export function disarm() {
  [armed, aim] = [null, null];
  view.removeAttribute("data-outlining");
  show(null);
}

TOOLS.aim = (from, token) => armed && gesture(from, token);

overlays.set("aim", () => {
  if (!shown) return;
  const colour = shown.isTooFar ? ink.edge : ink.accent;
  stroke(shown.flight, colour, 0.04, 1);
  drawArea(shown.area, colour, aim === null ? 0.12 : 0.28);
  stroke(shown.walls, colour, 0.22, 4);
});

view.addEventListener("pointermove", ({ pointerType, buttons, clientX, clientY }) => {
  if (aim !== null || pointerType !== "mouse" || buttons || !userToken() || isRoundItsUser()) return;
  const cell = cellAt(toMap(clientX, clientY));
  if (cell !== shown?.cell) show(cell);
});
view.addEventListener("pointerleave", () => shown && aim === null && show(null));

// Choosing targets by hand gives the outline up.
document.addEventListener("table:chosen", () => {
  if (aim === null || "aim" in aimedFields()) return;
  aim = null;
  show(null);
});

document.addEventListener("table:updated", ({ detail }) => {
  if (!detail.moved || aim === null) return;
  const token = userToken();
  if (token) aimAt(isRoundItsUser() ? Number(token.dataset.cell) : aim);
  else announce("aimed", {});
});
