// Names every feature in the given files that one of the oldest supported browsers lacks.
import { readFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { inScript } from "./scripts.js";
import { inStyles } from "./styles.js";
import { isKnown, lacking } from "./support.js";
import { inTemplate } from "./templates.js";

const READERS = { ".css": inStyles, ".html": inTemplate, ".js": inScript, ".mjs": inScript };
const allowed = JSON.parse(readFileSync(new URL("allowed.json", import.meta.url), "utf8"));

function complaintsOf(file) {
  const excused = Object.keys({ ...allowed.anywhere, ...allowed[basename(file)] });
  const isAllowed = (path) => excused.some((each) => `${path}.`.startsWith(`${each}.`));
  try {
    return READERS[extname(file)](readFileSync(file, "utf8"))
      .filter(({ path }) => path && isKnown(path) && !isAllowed(path) && lacking(path).length)
      .map(({ path, line }) => `${file}:${line}: ${path} is not in ${lacking(path).join(", ")}`);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return [`${file}:${error.loc?.line ?? 1}: this is not ES2022: ${error.message}`];
  }
}

const complaints = new Set(process.argv.slice(2).flatMap(complaintsOf));
for (const complaint of complaints) console.error(complaint);
if (complaints.size) {
  console.error("Do without, use @supports or ?.(), or say in scripts/baseline/allowed.json why no harm is done.");
  process.exitCode = 1;
}
