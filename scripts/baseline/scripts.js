// The features that a script uses. It knows no types, so it goes by names. A call made with ?.() is taken as guarded.
import { parse } from "acorn";
import { full, simple } from "acorn-walk";
import { inStyles } from "./styles.js";
import { childrenOf, isInChrome, isKnown, lacking, likeliest } from "./support.js";

const OWNERS = ["api", "javascript.builtins"].flatMap((root) => childrenOf(root).map((name) => `${root}.${name}`));
const TAKES_SELECTOR = /^(querySelector|querySelectorAll|matches|closest)$/;
const GIVES_ITERATOR = /^(keys|values|entries|matchAll)$/;
const STREAMS = /^(body|pipeThrough)$/;
// These hold names of our own.
const RECORDS = /^(dataset|detail|elements)$/;

// By name, every member that it could be. A new interface is caught where it is named, and what Chrome lacks too
// would fail the browser tests, so both are left out.
const members = new Map();
for (const owner of OWNERS.filter((owner) => isKnown(owner) && !lacking(owner).length)) {
  for (const name of childrenOf(owner).filter((name) => isKnown(`${owner}.${name}`))) {
    if (isInChrome(`${owner}.${name}`)) members.set(name, [...(members.get(name) ?? []), `${owner}.${name}`]);
  }
}

const nameOf = (node) => (node?.type === "MemberExpression" ? !node.computed && node.property.name : node?.name);
const globalsCalled = (name) => [`javascript.builtins.${name}`, `api.${name}`, `api.Window.${name}`];

function ofMember(node, ours) {
  const [owner, name] = [node.object.name, nameOf(node)];
  const exact = likeliest([`javascript.builtins.${owner}.${name}`, `api.${owner}.${name}_static`]);
  if (exact) return [exact];
  if (owner === "navigator") return [`api.Navigator.${name}`];
  if (owner === "window") return [likeliest(globalsCalled(name))];
  const maker = node.object.callee;
  if (GIVES_ITERATOR.test(nameOf(maker)) && maker.object?.name !== "Object") {
    return [name !== "next" && `javascript.builtins.Iterator.${name}`];
  }
  return ours.has(name) || RECORDS.test(nameOf(node.object)) ? [] : [likeliest(members.get(name) ?? [])];
}

function ofCall({ callee, arguments: [first] }) {
  if (typeof first?.value !== "string") return [];
  if (nameOf(callee) === "addEventListener") return [likeliest(members.get(`${first.value}_event`) ?? [])];
  return TAKES_SELECTOR.test(nameOf(callee)) ? inStyles(first.value, "selectorList").map(({ path }) => path) : [];
}

const FINDERS = {
  CallExpression: ofCall,
  ForOfStatement: (node) => [
    node.await && STREAMS.test(nameOf(node.right.callee ?? node.right)) && "api.ReadableStream.@@asyncIterator",
  ],
  Identifier: ({ name }, ours) => [!ours.has(name) && likeliest(globalsCalled(name))],
  Literal: ({ regex }) => [/\(\?<[=!]/.test(regex?.pattern) && "javascript.regular_expressions.lookbehind_assertion"],
  MemberExpression: ofMember,
  NewExpression: ({ callee }) => [`api.${callee.name}.${callee.name}`],
  StaticBlock: () => ["javascript.classes.static.initialization_blocks"],
};

// Safari 16 reads all of ES2022 but for static blocks and lookbehind. Newer syntax throws here.
const treeOf = (text) => parse(text, { ecmaVersion: 2022, sourceType: "module", locations: true });

// The variables, keys and methods that a script names for itself.
function namesIn(tree) {
  const names = new Set();
  full(tree, (node) => {
    if (/^(Property|PropertyDefinition|MethodDefinition)$/.test(node.type)) names.add(node.key.name);
    if (node.type === "ImportDeclaration") for (const each of node.specifiers) names.add(each.local.name);
    if (node.object?.type === "ThisExpression") names.add(nameOf(node));
  });
  simple(tree, { VariablePattern: ({ name }) => names.add(name) });
  return names;
}

export function inScript(text) {
  const tree = treeOf(text);
  const [ours, guarded, found] = [namesIn(tree), new Set(), []];
  full(tree, (node) => node.type === "CallExpression" && node.optional && guarded.add(node.callee));
  full(tree, (node) => {
    if (guarded.has(node)) return;
    for (const path of FINDERS[node.type]?.(node, ours) ?? []) found.push({ path, line: node.loc.start.line });
  });
  return found;
}
