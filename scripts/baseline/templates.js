// The elements and attributes that a template uses. Jinja's tags would confuse an HTML parser, so it reads patterns.
import { likeliest } from "./support.js";

const TAG = /<([a-z][\w-]*)((?:\{[{%].*?[%}]\}|"[^"]*"|[^>])*)>/gs;
const ATTRIBUTE = /([a-z][\w-]*)(?:="([^"]*)")?/g;

export function inTemplate(text) {
  return [...text.matchAll(TAG)].flatMap(({ 1: tag, 2: attributes, index }) => {
    const element = `html.elements.${tag}`;
    const paths = [...attributes.replace(/\{[{%].*?[%}]\}/gs, " ").matchAll(ATTRIBUTE)].flatMap(([, name, value]) => {
      const attribute = likeliest([`${element}.${name}`, `html.global_attributes.${name}`]);
      return [attribute, `${attribute}.${value}`, `${element}.${name}_${value}`];
    });
    return [element, ...paths].map((path) => ({ path, line: text.slice(0, index).split("\n").length }));
  });
}
