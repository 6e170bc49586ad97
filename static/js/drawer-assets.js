// A drawer can name a style sheet and a script that the first load does without. It is shown once they have come.
const drawer = document.getElementById("drawer");
const asked = new Set();

function addStyles(href) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
  });
}

document.addEventListener("table:drawn", async () => {
  const { styles, script } = drawer.querySelector("[data-styles]")?.dataset ?? {};
  if (!styles || asked.has(styles)) return;
  asked.add(styles);
  drawer.style.visibility = "hidden";
  const [styled] = await Promise.allSettled([addStyles(styles), import(script)]);
  if (styled.status === "rejected") asked.delete(styles);
  drawer.style.visibility = "";
});
