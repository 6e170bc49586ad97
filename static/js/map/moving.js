// The tools that everyone has. A tool takes the point where the hand came down, and gives a gesture:
// `to(point)` as the hand moves, `draw()` meanwhile, and `finish()` when it lets go.
import { asOrder } from "../commands.js";
import { hideRefusal, showRefusal } from "../refusals.js";
import { isOffline, send, tell } from "../wire.js";
import { view } from "./camera.js";
import { bodyOf, cellOf, chart, isGm, lengthInWords, route, tokenOf } from "./chart.js";
import { cellsPath, fill, pathOf, redraw, stroke } from "./drawing.js";
import { eitherSide, gap } from "./grid.js";
import { ink } from "./ink.js";
import { lift, lifted, standPieces } from "./tokens.js";

const says = document.getElementById("map-says");
const MOST_POINTS = 300;
// What `to` gives when there is nothing new to draw.
export const UNCHANGED = Symbol();

// The creatures whose tokens move together.
export const selected = new Set();
export const toolChosen = () => document.querySelector("#map-tools [name=tool]:checked");

export function say(words = toolChosen()?.dataset.hint ?? "") {
  if (says.value !== words) says.value = words;
}

export async function order(command, fields) {
  hideRefusal();
  const answer = isOffline() ? { error: "You are offline. Try again once the table is back." } : await send({ command, ...fields });
  if (!answer.ok) showRefusal(says, answer, ({ command: name, ...again }) => order(name, again));
  return answer.ok;
}

function against(reach, feet) {
  if (!reach.length) return { words: lengthInWords(feet), over: false };
  const [[allowed, first]] = reach;
  const words = `${lengthInWords(feet)} of ${lengthInWords(allowed)} ${first}`.trim();
  if (feet <= allowed || first) return { words, over: feet > 0 && !allowed };
  if (chart.sheet.push_cost) return { words: `${words}: −${Math.ceil((feet - allowed) / 5)} ${chart.sheet.push_cost}`, over: true };
  return { words: `${words}: ${reach.find(([most]) => feet <= most)?.[1] ?? "too far"}`, over: true };
}

export function carry(token, heldAt) {
  const start = cellOf(token);
  // A big token is held by the cell that was taken hold of.
  const grip = heldAt ? chart.grid.nearest(bodyOf(token), heldAt) - start : 0;
  const others = selected.has(token.dataset.creature) ? [...selected].map(tokenOf).filter((each) => each && each !== token) : [];
  const group = [token, ...others];
  // Out of its turn, the move is an order.
  const bar = !others.length && document.querySelector(`[data-order-reach][data-for="${token.dataset.creature}"]`);
  let [goal, way, over] = [start, null, false];
  return {
    to(point) {
      if (goal === (goal = chart.grid.cellAt(point) - grip)) return UNCHANGED;
      way = route(start, goal);
      const feet = (way?.cells ?? chart.grid.distance(start, goal)) * chart.sheet.feet;
      const measured = against(JSON.parse(bar ? bar.dataset.orderReach : token.dataset.reach), feet);
      over = measured.over || !way;
      say(way || isGm ? `${bar ? "Order: move " : ""}${measured.words}` : "No open way there");
      for (const each of group) lift(each, cellOf(each) + goal - start);
    },
    draw() {
      fill(cellsPath([start]), ink.accent, 0.25);
      stroke(pathOf([(way?.path ?? [start, goal]).map((cell) => chart.grid.centre(cell))]), over ? ink.blood : ink.accent, 0.1, 2);
    },
    async finish() {
      const creatures = group.map((each) => each.dataset.creature);
      if (goal !== start && others.length) await order("move_tokens", { creatures, to: goal });
      else if (goal !== start) {
        const move = { command: "move_token", creature: creatures[0], to: goal };
        const { command, ...fields } = bar ? asOrder(move.creature, move) : move;
        await order(command, fields);
      }
      this.cancel();
    },
    cancel() {
      for (const each of group) lifted.delete(each.id);
      standPieces();
      redraw();
    },
  };
}

export function swingDoorNear(point, within) {
  const away = (between) => gap(chart.grid.edge(...eitherSide(between)).reduce(([x, y], [toX, toY]) => [(x + toX) / 2, (y + toY) / 2]), point);
  const [border] = [...chart.doors.keys()].filter((between) => away(between) < within).sort((one, other) => away(one) - away(other));
  if (border !== undefined) order("swing_door", { map: chart.sheet.id, border, open: !chart.doors.get(border).has("open") });
  return border !== undefined;
}

export function ping([x, y]) {
  tell({ ping: { chart: chart.sheet.id, x, y } });
}

export function showPing({ chart: id, x, y, by }) {
  if (id !== chart.sheet?.id) return;
  const ring = Object.assign(document.createElement("span"), { className: "ping", textContent: by });
  ring.style.setProperty("--x", x);
  ring.style.setProperty("--y", y);
  view.querySelector("#map-pieces").append(ring);
  setTimeout(() => ring.remove(), 3000);
}

export const TOOLS = {
  measure(from) {
    const start = chart.grid.cellAt(from);
    let goal = start;
    return {
      to(point) {
        goal = chart.grid.cellAt(point);
        say(lengthInWords(chart.grid.distance(start, goal) * chart.sheet.feet));
      },
      draw() {
        fill(cellsPath([start, goal]), ink.accent, 0.25);
        stroke(pathOf([[start, goal].map((cell) => chart.grid.centre(cell))]), ink.accent, 0.06, 2);
      },
      lingers: true,
    };
  },
  ping: (from) => ({ finish: () => ping(from) }),
  sketch(from) {
    const points = [from];
    return {
      to: (point) => points.length < MOST_POINTS && gap(point, points.at(-1)) > 0.12 && points.push(point),
      draw: () => stroke(pathOf([points]), ink.accent, 0.06, 2),
      finish: () => points.length > 1 && order("draw_sketch", { map: chart.sheet.id, points }),
    };
  },
};
