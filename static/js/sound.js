// Two short chimes, for those who turn them on under My seat.

const NOTES = { turn: [523, 784], fall: [330, 262, 196] };
const isOn = () => localStorage.getItem("sound") === "on";
let audio;

export function chime(kind) {
  if (!isOn() || !audio) return;
  navigator.vibrate?.(kind === "fall" ? [90, 60, 90] : 60);
  NOTES[kind].forEach((frequency, place) => {
    const at = audio.currentTime + place * 0.16;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, at).exponentialRampToValueAtTime(0.001, at + 0.7);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.7);
  });
}

// A browser lets a page make a sound only once it has been touched.
function wake() {
  if (isOn()) (audio ??= new AudioContext()).resume();
}
for (const touch of ["click", "keydown"]) document.addEventListener(touch, wake);

document.addEventListener("change", ({ target }) => {
  if (target.id !== "sound") return;
  localStorage.setItem("sound", target.checked ? "on" : "");
  wake();
  chime("turn");
});
document.addEventListener("table:drawn", () => {
  for (const box of document.querySelectorAll("#sound")) box.checked = isOn();
});
