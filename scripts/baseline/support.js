// What MDN's compatibility data says of a feature, named by its path there, such as "css.types.color.light-dark".
import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

// The README, the manual and templates/old_browser.html state these, and base.css hides that notice from them.
const OLDEST = { safari: 16, safari_ios: 16, chrome: 108, firefox: 121 };

const nodeAt = (path) => path.split(".").reduce((node, key) => node?.[key], data);
const version = (text) => Number.parseFloat(String(text).replace("≤", ""));
const statements = (path, browser) => [nodeAt(path).__compat.support[browser] ?? []].flat();
const isPlain = (each) => !each.flags && !each.prefix && !each.alternative_name;

export const isKnown = (path) => Boolean(nodeAt(path)?.__compat);
export const childrenOf = (path) => Object.keys(nodeAt(path) ?? {}).filter((key) => key !== "__compat");
export const isInChrome = (path) => statements(path, "chrome").some((each) => version(each.version_added));

// Those of the oldest browsers that lack it.
export function lacking(path) {
  const covers = (each, oldest) => version(each.version_added) <= oldest && !(version(each.version_removed) <= oldest);
  return Object.entries(OLDEST)
    .filter(([browser, oldest]) => !statements(path, browser).some((each) => isPlain(each) && covers(each, oldest)))
    .map(([browser, oldest]) => `${data.browsers[browser].name} ${oldest}`);
}

// A name that could mean several features is given the benefit of the doubt.
export function likeliest(paths) {
  const known = paths.filter(isKnown);
  return known.find((path) => !lacking(path).length) ?? known[0];
}
