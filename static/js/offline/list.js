// The offline page. It imports nothing, since only the files that the page itself names are kept.

const RETRY_MS = 5000;
const isStandIn = location.pathname !== document.body.dataset.address;
const sheetCaches = async () => (await globalThis.caches?.keys())?.filter((name) => name.startsWith("sheet ")) ?? [];
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function show(state, isShown) {
  for (const each of document.querySelectorAll(`[data-shown=${state}]`)) each.hidden = !isShown;
}

async function rowOf(name) {
  const href = `${name.slice("sheet ".length)}?offline`;
  const kept = await caches.match(href);
  if (!kept) return [];
  const page = new DOMParser().parseFromString(await kept.text(), "text/html");
  const [row, link] = [element("li"), element("a", { href })];
  const about = [page.querySelector("h1")?.textContent, page.querySelector("#saved time").textContent];
  link.append(
    element("strong", { textContent: page.title.replace(/ · Rushlight$/, "") }),
    element("span", { textContent: about.filter(Boolean).join(", saved ") }),
  );
  row.append(link);
  return [row];
}

async function draw() {
  const rows = (await Promise.all((await sheetCaches()).map(rowOf))).flat();
  document.getElementById("kept").replaceChildren(...rows);
  show("some", rows.length);
  show("none", !rows.length);
}

async function goOnWhenBack() {
  const answer = await fetch("/manifest.webmanifest").catch(() => null);
  if (answer?.ok) location.reload();
  else setTimeout(goOnWhenBack, RETRY_MS);
}

document.getElementById("retry").addEventListener("click", () => location.reload());
document.getElementById("forget").addEventListener("click", async () => {
  for (const name of await sheetCaches()) await caches.delete(name);
  draw();
});
show(isStandIn ? "unreachable" : "asked", true);
if (isStandIn) setTimeout(goOnWhenBack, RETRY_MS);
draw();
