// A draft belongs to the version of the page that it began from, so the journal has to lead back to it.
import { draftsUnder } from "./drafts/drafts.js";

const pageOf = (address) => /^journal-edit\/(\w+)\./.exec(address)?.[1];

function notice(address, words) {
  const line = Object.assign(document.createElement("p"), { className: "journal-notice" });
  const link = Object.assign(document.createElement("a"), { href: `#${address}`, textContent: "Go on writing" });
  line.append(words ? `Not saved yet: “…${words.trim().slice(-50)}” ` : "Not saved yet. ", link);
  return line;
}

function showDrafts() {
  const holder = document.getElementById("journal-drafts");
  if (!holder) return;
  const unsaved = new Map();
  for (const [key, value] of draftsUnder("journal-edit")) {
    const [address, , field] = key.split("\n");
    if (holder.dataset.page && pageOf(address) !== holder.dataset.page) continue;
    if (field === "text" || !unsaved.has(address)) unsaved.set(address, field === "kind" ? "" : value);
  }
  holder.replaceChildren(...[...unsaved].map((each) => notice(...each)));
  const edit = document.getElementById("journal-edit");
  if (edit && unsaved.size) edit.hash = [...unsaved.keys()][0];
}

for (const name of ["table:drawn", "table:refilled"]) document.addEventListener(name, showDrafts);
showDrafts();
