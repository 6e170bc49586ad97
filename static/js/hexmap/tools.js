// What choosing hexes does. A tool is a radio button, or the map itself, with the command in `data-sends`.
import { run } from "../commands.js";
import { hexNumber } from "./geometry.js";

export const chosenTool = ({ root }) => root.querySelector("[data-tool]:checked") ?? root;

// A line that was begun by one tap stays on the map until a second one ends it.
export function strokeOf(map, hexes) {
  const { colour = "accent", drags } = chosenTool(map).dataset;
  const begun = drags === "line" ? map.stroke?.begun : undefined;
  return { hexes, colour, isLine: drags === "line", begun };
}

function stopsTo({ root, party }, at) {
  const planned = party.proposed.length ? party.proposed : party.route;
  return root.querySelector("[name=onward]")?.checked ? [...planned, at] : [at];
}

export async function useTool(map, chosen, isFinger = false) {
  const tool = chosenTool(map);
  const { sends, opens, drags } = tool.dataset;
  const at = chosen.at(-1);
  const plans = "plans" in tool.dataset;
  // A finger cannot hover, so its first tap only says what is there.
  const onlyAsks = plans && isFinger && map.cursor !== at;
  map.point(at);
  if (plans && at === map.party.at) return;
  if (onlyAsks) return map.say(`${map.ground.describe(at)}. Tap again to go there.`);
  if (opens) location.hash = opens + hexNumber(at);
  if (!sends) return;
  const stroke = drags === undefined ? null : strokeOf(map, chosen);
  map.stroke = stroke;
  if (stroke?.isLine && chosen.length === 1) {
    if (stroke.begun === undefined) {
      stroke.begun = at;
      return map.say("Now choose the hex that it runs to.");
    }
    stroke.hexes = [stroke.begun, at];
  }
  const fields = { hexes: stroke?.hexes ?? stopsTo(map, at) };
  if ("fills" in tool.dataset) fields.fill = map.root.querySelector("[name=fill]").checked;
  if (stroke) stroke.begun = undefined;
  // Each has a source of its own, so that a second stroke need not wait for the first.
  const source = map.root.querySelector("[data-source]").cloneNode();
  await run(source, map.says, { ...JSON.parse(sends), ...fields }, []);
  if (stroke) map.finish(stroke);
}
