// Pointing at a door or a trap opens its menu. Each function says whether there was one.
import { camera, view } from "./camera.js";
import { chart } from "./chart.js";
import { eitherSide, gap } from "./grid.js";

const openMenu = async (id, anchor) => (await import("../actions/menu.js")).openMenu(id, anchor);
const middleOf = (between) =>
  chart.grid.edge(...eitherSide(between)).reduce(([x, y], [toX, toY]) => [(x + toX) / 2, (y + toY) / 2]);

export function pointAtDoor(point, within) {
  const away = (between) => gap(middleOf(between), point);
  const [border] = [...chart.doors.keys()]
    .filter((between) => away(between) < within)
    .sort((one, other) => away(one) - away(other));
  if (border === undefined) return false;
  const [[x, y], { left, top, width, height }, { scale }] = [middleOf(border), view.getBoundingClientRect(), camera];
  const corner = [left + width / 2 + (x - camera.x - 0.5) * scale, top + height / 2 + (y - camera.y - 0.5) * scale];
  openMenu(`door-${border}`, new DOMRect(...corner, scale, scale));
  return true;
}

export function pointAtTrap(point) {
  const mark = view.querySelector(`[data-trap][data-cell="${chart.grid.cellAt(point)}"]`);
  if (mark) openMenu(`trap-${mark.dataset.trap}`, mark.getBoundingClientRect());
  return Boolean(mark);
}
