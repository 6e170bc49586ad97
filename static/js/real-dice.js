// For someone who throws real dice. The server names the rolls that a command needs, and each die gets a box.
import { onDemand } from "./on-demand.js";

const toggle = document.getElementById("real-dice");
const boxes = onDemand(() => import("./dice-boxes.js"));
const CALLED_OFF = { ok: false, error: "Nothing was rolled." };
// If a command is refused after its dice were typed, they are there for the next try.
let refused = {};

toggle.checked = localStorage.getItem("real-dice") === "on";
toggle.addEventListener("change", () => localStorage.setItem("real-dice", toggle.checked ? "on" : ""));

// Sends the command, and again with more dice for as long as the answer asks for some.
export async function withRealDice(command, send) {
  if (!toggle.checked) return send(command);
  const { ask } = await boxes();
  const given = { ...command.real_dice };
  let answer = await send({ ...command, real_dice: given });
  while (answer.dice) {
    const faces = await ask(answer.dice, refused);
    if (!faces) return CALLED_OFF;
    answer = await send({ ...command, real_dice: Object.assign(given, faces) });
  }
  if (Object.keys(given).length) refused = answer.ok ? {} : given;
  return answer;
}
