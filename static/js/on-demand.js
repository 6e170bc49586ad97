// What the first load does without.

const heardFromTable = () =>
  new Promise((resolve) => document.addEventListener("htmx:before:ws:message", resolve, { once: true }));
let hasBeenAway = false;
document.addEventListener("htmx:ws:close", () => (hasBeenAway = true));

async function persist(load) {
  if (document.body.classList.contains("offline")) await heardFromTable();
  try {
    return await load().catch(() => heardFromTable().then(load));
  } catch (error) {
    // Some browsers remember an import that failed, and after an upgrade the file may be gone.
    if (hasBeenAway) location.reload();
    throw error;
  }
}

// Gives a function that starts `load` once. If that fails, it is tried again when the table is next heard from.
export function onDemand(load) {
  let loading;
  return () => (loading ??= persist(load));
}

export function addStyles(href) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
  });
}

// For a `<link>` that holds its place among the style sheets, with its address in `data-href`.
export function loadStyles(id) {
  const link = document.getElementById(id);
  return new Promise((onload, onerror) => Object.assign(link, { onload, onerror, href: link.dataset.href }));
}

// For what must be ready by the time that a hand has chosen something.
export function onFirstTouch(load) {
  for (const name of ["pointerdown", "keydown"]) addEventListener(name, load, { capture: true, once: true });
}
