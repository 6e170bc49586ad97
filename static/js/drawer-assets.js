// A drawer or the wilderness can name a style sheet and a script that the first load does without. It is shown once they have come.
import { addStyles } from "./on-demand.js";

const asked = new Set();

async function load(id) {
  const part = document.getElementById(id);
  if (!part) return;
  for (const { dataset } of [part, ...part.querySelectorAll("[data-styles]")]) {
    const { styles, script } = dataset;
    if (!styles || asked.has(styles)) continue;
    asked.add(styles);
    part.style.visibility = "hidden";
    const [styled] = await Promise.allSettled([addStyles(styles), import(script)]);
    if (styled.status === "rejected") asked.delete(styles);
    part.style.visibility = "";
  }
}

document.addEventListener("table:drawn", () => load("drawer"));
document.addEventListener("table:updated", () => load("region"));
load("region");
