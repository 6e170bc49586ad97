// Results are loaded with the first one, or sooner for someone who may be about to act.
import { loadStyles, onDemand, onFirstTouch } from "../on-demand.js";

let results;
const load = onDemand(async () => {
  [results] = await Promise.all([import("./results.js"), loadStyles("callout-styles")]);
});
const shownOf = (lines) => lines.filter((line) => "verdict" in line.dataset);

export const showAhead = (lines) => results?.showAhead(shownOf(lines));

document.addEventListener("table:logged", async ({ detail }) => {
  const lines = shownOf(detail);
  if (!lines.length) return;
  if (!results) await load();
  results.showLogged(lines);
});
onFirstTouch(load);

// Sound must hear the first click if it is on, and a drawer may have its tick boxes.
const loadSound = onDemand(() => import("../sound.js"));
document.addEventListener("table:drawn", loadSound);
if (["sound", "result-sounds"].some((choice) => localStorage.getItem(choice))) loadSound();
