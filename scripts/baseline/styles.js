// The features that a style sheet uses. What lies within @supports is taken to have a fallback.
import { parse, walk } from "css-tree";
import { childrenOf, likeliest } from "./support.js";

const TYPES = ["css.types", ...childrenOf("css.types").map((type) => `css.types.${type}`)];
const UNITS = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
];
const LINES = /^(none|underline|overline|line-through|inherit|initial|unset|revert)$/;

function ofDeclaration({ property, value }) {
  const parts = value.children?.toArray() ?? [];
  const isStyled = property === "text-decoration" && parts.some((part) => !LINES.test(part.name));
  const path = `css.properties.${property}`;
  return [path, ...parts.map((part) => `${path}.${part.name}`), isStyled && `${path}.includes_color-and-style`];
}

function ofFunction({ name, children }) {
  const path = likeliest(TYPES.map((type) => `${type}.${name}`));
  return [path, children.first?.name === "from" && `${path}.relative_syntax`];
}

const ofNested = (_, { rule }) => [rule && "css.selectors.nesting"];
const ofSelector = ({ name }) => [!name.startsWith("-") && `css.selectors.${name}`];

const FINDERS = {
  Atrule: (node, within) => [`css.at-rules.${node.name}`, ...ofNested(node, within)],
  Declaration: ofDeclaration,
  Dimension: ({ unit }) => [`css.types.length.${UNITS.find(([start]) => start.test(unit))?.[1] ?? unit}`],
  Feature: ({ name }) => [`css.at-rules.media.${name}`],
  FeatureRange: ({ kind }) => [kind === "media" && "css.at-rules.media.range_syntax"],
  Function: ofFunction,
  Nth: ({ selector }) => [selector && "css.selectors.nth-child.of_syntax"],
  PseudoClassSelector: ofSelector,
  PseudoElementSelector: ofSelector,
  // The parser leaves a nested rule unread unless it begins with "&".
  Raw: (node, within) => (node.value.includes("{") ? ofNested(node, within) : []),
  Rule: ofNested,
};

export function inStyles(text, context = "stylesheet") {
  const found = [];
  walk(parse(text, { context, positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    for (const path of FINDERS[node.type]?.(node, this) ?? []) found.push({ path, line: node.loc.start.line });
  });
  return found;
}
