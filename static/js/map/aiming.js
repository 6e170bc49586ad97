// Fills in an attack's range and the creatures in between from the map. What someone then changes by hand stays.
import { cellOf, chart, isGm, lengthInWords, stepsFrom, tokenOf, tokens } from "./chart.js";

const BANDS = [["1", "short range"], ["0", "medium range"], ["-1", "long range"]];
const filled = new WeakMap();

const forms = () => [...document.querySelectorAll("form.attack")];
const targets = (form) => [...form.querySelectorAll("[name='targets[]']")];

function bearing(from, token) {
  const [to, { grid, sheet }] = [cellOf(token), chart];
  const cells = grid.distance(from, to);
  const upright = tokens().filter((each) => !each.matches(".down, .out, .secret"));
  return {
    feet: Math.max(cells, 1) * sheet.feet,
    adjacent: !cells || (cells === 1 && stepsFrom(from).has(to - from)),
    between: upright.filter((each) => grid.liesBetween(cellOf(each), from, to)).length,
  };
}

function barShot(target, isBlind) {
  const reason = "That foe is out of sight on the map. The GM can allow the shot.";
  target.ariaDisabled = isBlind ? "true" : null;
  if (isBlind) target.dataset.barred = JSON.stringify({ reason, rule: "sight" });
  else delete target.dataset.barred;
}

function fillIn(form) {
  const attacker = tokenOf(JSON.parse(form.dataset.command).attackers[0]);
  // The server measures for each of a band.
  const from = attacker && !form.elements["attackers[]"] ? cellOf(attacker) : null;
  const weapon = form.querySelector("[name=weapon]:checked");
  let aimed = null;
  for (const target of targets(form)) {
    const token = from && tokenOf(target.value);
    const found = token && bearing(from, token);
    if (found) target.nextElementSibling.dataset.far = found.adjacent ? "adjacent" : lengthInWords(found.feet);
    else if (from && !isGm) target.nextElementSibling.dataset.far = "out of sight";
    else delete target.nextElementSibling.dataset.far;
    barShot(target, from && !isGm && !found && weapon && "missile" in weapon.dataset);
    if (target.checked) aimed = found;
  }
  const shot = aimed && weapon && "missile" in weapon.dataset ? aimed : null;
  const reaches = (weapon?.dataset.missile ?? "").split(" ").filter(Boolean).map(Number);
  const band = shot && BANDS[reaches.findIndex((most) => shot.feet <= most)];
  const [signature, last, summary] = [JSON.stringify([shot, reaches]), filled.get(form), form.querySelector("summary")];
  delete summary.dataset.far;
  if (last?.signature === signature ? last.byHand : (filled.set(form, { signature, shot }), !shot && !last?.shot)) return;
  if (!shot && last?.signature === signature) return;
  const values = { feet: shot?.feet ?? "", range: band?.[0] ?? "0", between: Math.min(shot?.between ?? 0, 4) };
  for (const [key, value] of Object.entries(values)) {
    if (form.elements[`situation.${key}`]) form.elements[`situation.${key}`].value = value;
  }
  if (!shot) return;
  const range = reaches.length && (band?.[1] ?? "out of range");
  summary.dataset.far = [lengthInWords(shot.feet), range, shot.between && `${shot.between} in between`].filter(Boolean).join(", ");
}

export const aimAll = () => forms().forEach(fillIn);

export function pickTarget(creature) {
  const picks = forms().flatMap(targets).filter((each) => each.value === creature && !each.closest(".attack details"));
  for (const pick of picks) pick.checked = pick.type === "radio" || !pick.checked;
  aimAll();
  // A phone has no room for both the map and the attack.
  if (picks.length && !isGm && !document.getElementById("stage").offsetParent) location.hash = "table";
}

document.addEventListener("change", ({ target }) => {
  if (!target.form?.matches(".attack")) return;
  if (/^situation\.(feet|range|between)$/.test(target.name) && filled.has(target.form)) filled.get(target.form).byHand = true;
  // Feet would overrule the band that has just been chosen.
  if (target.name === "situation.range") target.form.elements["situation.feet"].value = "";
  fillIn(target.form);
});
document.addEventListener("table:refilled", aimAll);
document.addEventListener("table:drawn", aimAll);
