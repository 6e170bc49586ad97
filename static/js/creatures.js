// A token, a card and a roster row are the same creature. This finds where one is drawn, and says when it is pointed at.

const CONTROL = "a, button, input, select, textarea, label, summary";

export function point(ids, anchor) {
  document.dispatchEvent(new CustomEvent("table:pointed", { detail: { ids, anchor } }));
}

// Its middle is in the window, and in whatever scrolls or clips it.
function isInView(element, frame) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  const box = element.closest(frame).getBoundingClientRect();
  const [right, bottom] = [Math.min(box.right, innerWidth), Math.min(box.bottom, innerHeight)];
  return width > 0 && x >= Math.max(box.left, 0) && x <= right && y >= Math.max(box.top, 0) && y <= bottom;
}

function drawn(elementId, frame) {
  const element = document.getElementById(elementId);
  return element && isInView(element, frame) ? element : null;
}

const tokenInView = (id) => drawn(`token-${id}`, "#map-view");

const elementOf = (id) => tokenInView(id) ?? drawn(`combatant-${id}`, "#battle") ?? drawn(`row-${id}`, ".company");
export const rectOf = (id) => elementOf(id)?.getBoundingClientRect() ?? null;

// The map tells a tap from a drag, and so points for its own tokens.
document.addEventListener("click", ({ target }) => {
  const creature = target.closest("[data-creature]");
  if (!creature || creature.closest("#map-view")) return;
  const control = target.closest(CONTROL);
  const hasItsOwnUse = control && control !== creature && creature.contains(control) && !("point" in control.dataset);
  if (!hasItsOwnUse) point([creature.dataset.creature], creature.getBoundingClientRect());
});
