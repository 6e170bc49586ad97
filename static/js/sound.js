// Sound is off until it is chosen under My seat. Each choice is a tick box's id, and its key in the browser's storage.

const [CHIMES, RESULTS] = ["sound", "result-sounds"];
const MOST_AT_ONCE = 6;
const isOn = (choice) => localStorage.getItem(choice) === "on";
let audio;

async function play(names) {
  if (!audio) return;
  const { SOUNDS } = await import("./results/synthesiser.js");
  // What is played while the browser holds sound back would all come out later.
  if (audio.state !== "running") return;
  for (const [place, name] of names.entries()) SOUNDS[name](audio, audio.currentTime + place * 0.18);
}

document.addEventListener("table:chime", ({ detail: kind }) => {
  if (!isOn(CHIMES) || !audio) return;
  navigator.vibrate?.(kind === "fall" ? [90, 60, 90] : 60);
  play([kind === "fall" ? "alarm" : "turn"]);
});

function nameFor(line) {
  if (line.querySelector(".twenty")) return "twenty";
  return ["hit", "miss", "fall", "heal"].find((kind) => line.classList.contains(kind));
}

// Others in the room would hear a secret, so those are silent.
export function soundOf(lines) {
  if (!isOn(RESULTS)) return;
  const open = lines.filter((line) => !line.matches(".secret, .private"));
  const rattle = open.some((line) => line.querySelector(".thrown:not(.unseen)")) ? ["dice"] : [];
  play([...rattle, ...open.map(nameFor).filter(Boolean).slice(-MOST_AT_ONCE)]);
}

// A browser lets a page make a sound only once it has been touched.
function wake() {
  if (!isOn(CHIMES) && !isOn(RESULTS)) return;
  audio ??= new AudioContext();
  return audio.resume();
}
for (const touch of ["click", "keydown"]) document.addEventListener(touch, wake);

document.addEventListener("change", async ({ target }) => {
  if (![CHIMES, RESULTS].includes(target.id)) return;
  localStorage.setItem(target.id, target.checked ? "on" : "");
  await wake();
  if (target.checked) play(target.id === CHIMES ? ["turn"] : ["dice", "hit"]);
});

function showChoices() {
  for (const box of document.querySelectorAll(`#${CHIMES}, #${RESULTS}`)) box.checked = isOn(box.id);
}

document.addEventListener("table:drawn", showChoices);
showChoices();
