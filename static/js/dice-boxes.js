// The dialog that asks for real dice, with a box for each.

const dialog = document.getElementById("faces");
const throws = dialog.querySelector(".throws");
const SEPARATORS = /[\s,.;+]+/;

function rowFor({ name, sides, note }, typed) {
  const row = dialog.querySelector("template").content.firstElementChild.cloneNode(true);
  const blank = row.querySelector("input");
  row.ariaLabel = name;
  row.querySelector("b").textContent = name;
  row.querySelector("small").textContent = note ?? "";
  const boxes = sides.map((die, place) => {
    const box = blank.cloneNode();
    box.placeholder = `d${die}`;
    const which = sides.length > 1 ? `, ${place + 1} of ${sides.length}` : "";
    box.ariaLabel = `${name}, d${die}${which}`;
    box.dataset.sides = die;
    box.value = typed[name]?.[place] || "";
    return box;
  });
  blank.replaceWith(...boxes);
  boxes.forEach(check);
  return row;
}

// A percentile die shows 00 for 100, and a d10 shows 0 for 10.
function faceOf(box) {
  const face = box.value.trim();
  return /^0+$/.test(face) && /^10+$/.test(box.dataset.sides) ? box.dataset.sides : face;
}

function check(box) {
  const { sides } = box.dataset;
  const face = faceOf(box);
  const fits = !face || (/^\d+$/.test(face) && Number(face) >= 1 && Number(face) <= Number(sides));
  box.setCustomValidity(fits ? "" : `Type one face of a d${sides}, from 1 to ${sides}.`);
}

// Faces typed or pasted in a row run on into the boxes that follow. Any too many stay in the last, which objects.
throws.addEventListener("input", ({ target }) => {
  const boxes = [...throws.querySelectorAll("input")];
  const rest = boxes.slice(boxes.indexOf(target));
  const faces = target.value.trimStart().split(SEPARATORS);
  const filled = rest.slice(0, faces.length);
  for (const [place, box] of filled.entries()) {
    const face = box === rest.at(-1) ? faces.slice(place).join(" ") : faces[place];
    if (face || box === target) box.value = face;
    check(box);
  }
  if (filled.length > 1) {
    filled.at(-1).focus();
    if (!faces.at(-1)) filled.at(-1).select();
  }
});

// The faces by the name of their roll, with 0 for a blank; or null if the roll was called off. `typed` fills them in.
export async function ask(wanted, typed) {
  while (dialog.open) await closed();
  const rows = wanted.map((roll) => rowFor(roll, typed));
  throws.replaceChildren(...rows);
  dialog.returnValue = "";
  dialog.showModal();
  throws.querySelector("input").focus();
  if (!(await closed())) return null;
  const facesIn = (row) => [...row.querySelectorAll("input")].map((box) => Number(faceOf(box)));
  return Object.fromEntries(wanted.map(({ name }, place) => [name, facesIn(rows[place])]));
}

const closed = () =>
  new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
