// How the editor differs by what it is editing. `lacks` names the boxes and the triggers that mean nothing there.
const OF_A_HIT = ["attacks", "unless", "hits", "natural", "margin"];
const OF_AN_ITEM = ["worn", "looks"];
const OF_A_MONSTER = ["band", "arrives"];
const OF_A_NATURE = ["name", "text", "trigger", "tags"];
// These already have a name, and most have no limit of their own.
const PLAIN = ["name", "uses", "per"];

export const OWNERS = {
  spell: {
    one: "use",
    lacks: ["trigger", "chance", "ask", "free", "shares", ...OF_A_MONSTER, ...OF_AN_ITEM],
    folds: PLAIN,
    fresh: {},
  },
  monster: { one: "power", needsNames: true, lacks: OF_AN_ITEM, folds: [], fresh: {} },
  item: { one: "power", lacks: OF_A_MONSTER, folds: [], fresh: {} },
  trait: {
    one: "power",
    lacks: [...OF_A_MONSTER, ...OF_AN_ITEM],
    folds: [],
    fresh: { trigger: "always", targets: { who: "self" } },
  },
  manoeuvre: {
    one: "result of a hit",
    lacks: ["trigger", "free", ...OF_A_HIT, ...OF_A_MONSTER, ...OF_AN_ITEM],
    folds: PLAIN,
    fresh: { trigger: "hit" },
  },
  trap: {
    one: "result",
    lacks: ["trigger", "chance", "ask", "free", "shares", "uses", "per", "willing", ...OF_A_MONSTER, ...OF_AN_ITEM],
    folds: [],
    fresh: {},
  },
  condition: { isBare: true, lacks: [], folds: [], fresh: { trigger: "always" } },
};

// Whether a power's box has any bearing, given what sets the power off and whether it allows a save.
export function bears(box, { trigger, save }) {
  if (trigger === "always") return OF_A_NATURE.includes(box.name);
  if (OF_A_HIT.includes(box.name)) return trigger === "hit" || trigger === "struck";
  return Boolean(save) || box.group !== "The save";
}
