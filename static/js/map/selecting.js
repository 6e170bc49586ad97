// The GM's selection of several tokens, which move together and are pointed at together.
import { point as pointAt } from "../creatures.js";
import { areaPaths } from "./areas.js";
import { view } from "./camera.js";
import { bodyOf, cellOf, chart, tokenOf, tokens } from "./chart.js";
import { fill, overlays, pathOf, repaint, stroke } from "./drawing.js";
import { ink } from "./ink.js";
import { say, selected, TOOLS } from "./moving.js";
import { lifted } from "./tokens.js";

const idOf = (token) => token.dataset.creature;

function select(ids) {
  selected.clear();
  for (const id of ids) selected.add(id);
  repaint();
}

function within([x, y], [toX, toY]) {
  const isBetween = (value, one, other) => Math.min(one, other) - 0.3 <= value && value <= Math.max(one, other) + 0.3;
  const isInside = ([atX, atY]) => isBetween(atX, x, toX) && isBetween(atY, y, toY);
  const found = tokens().filter((token) => bodyOf(token).some((cell) => isInside(chart.grid.centre(cell))));
  // A box round a melee is meant for its monsters.
  const standing = found.filter((token) => !token.matches(".out"));
  const foes = standing.filter((token) => token.matches(".foe"));
  return (foes.length ? foes : standing).map(idOf);
}

// A drag boxes tokens in, and a tap adds one or lets it go.
TOOLS.select = (from, token) => {
  const before = [...selected];
  let corner = null;
  return {
    ownsTap: true,
    to(point) {
      corner = point;
      select(within(from, corner));
      say(`${selected.size} selected`);
    },
    draw() {
      if (!corner) return;
      const box = pathOf([[from, [corner[0], from[1]], corner, [from[0], corner[1]]]], true);
      fill(box, ink.accent, 0.08);
      stroke(box, ink.accent, 0, 1.5);
    },
    finish() {
      if (!corner) {
        const id = token && idOf(token);
        select(before.includes(id) ? before.filter((each) => each !== id) : id ? [...before, id] : []);
      } else if (selected.size) document.getElementById("tool-move").click();
      const ids = [...selected].filter(tokenOf);
      if (ids.length > 1) pointAt(ids, tokenOf(ids[0]).getBoundingClientRect());
    },
    cancel: () => select(before),
  };
};

overlays.set("selected", () => {
  for (const token of [...selected].map(tokenOf).filter(Boolean)) {
    stroke(areaPaths(bodyOf(token, lifted.get(token.id) ?? cellOf(token))).rim, ink.accent, 0.22, 6);
  }
});

view.addEventListener("keydown", ({ key }) => key === "Escape" && select([]));
