// Draws an area as one outlined patch: those that stay on the map, and the one that is being aimed.
import { cellsOf, chart } from "./chart.js";
import { cellsPath, fill, overlays, pathOf, stroke } from "./drawing.js";
import { eitherSide } from "./grid.js";
import { ink } from "./ink.js";

let lasting = new Map();

export function areaPaths(cells) {
  const [inside, { grid }] = [new Set(cells), chart];
  const rimOf = (cell) =>
    grid.steps.filter((step) => !inside.has(cell + step)).map((step) => grid.edge(cell, cell + step));
  return { body: cellsPath(cells), rim: pathOf(cells.flatMap(rimOf)) };
}

export function drawArea({ body, rim }, colour, depth = 0.22) {
  fill(body, colour, depth);
  stroke(rim, colour, 0.07, 2);
}

export const wallPath = (borders) => pathOf(borders.map((border) => chart.grid.edge(...eitherSide(border))));

function read(text) {
  const { cells = {}, walls = [], is_dark: isDark, secret } = JSON.parse(text);
  const filled = Object.entries(cells).flatMap(([patch, mask]) => cellsOf(Number(patch), BigInt(`0x${mask}`)));
  return { ...areaPaths(filled), walls: wallPath(walls), isDark, secret };
}

export function readAreas() {
  const texts = [...document.querySelectorAll("#map-pieces [data-area]")].map((piece) => piece.dataset.area);
  lasting = new Map(texts.map((text) => [text, lasting.get(text) ?? read(text)]));
}

overlays.set("areas", () => {
  for (const area of lasting.values()) {
    const colour = area.secret ? ink.secret : ink.accent;
    if (area.isDark) fill(area.body, ink.gloom, 0.55);
    drawArea(area, colour, area.isDark ? 0 : 0.14);
    stroke(area.walls, colour, 0.22, 4);
  }
});
