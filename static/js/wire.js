// The socket, and an outbox that sends each command again until it is answered.
import { announce, linesIn, reload, resync, take } from "./frames.js";
import { withRealDice } from "./real-dice.js";
import { showAhead } from "./results/loading.js";

const SILENCE_MS = 13000;
const RESEND_MS = 4000;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 4000;
const LEAVING_MS = 10000;
// A tab that goes into the background paints nothing.
const LONGEST_PAINT_MS = 250;
const outbox = new Map();
let socket = null;
let watchdog;
let tries = 0;
let leaving = -Infinity;
// The messages that wait, in order, for a result to be painted.
let held = null;

export const isOffline = () => document.body.classList.contains("offline");

// crypto.randomUUID is missing on plain HTTP, as on a home network.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function transmit(text) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(text);
}

// For what is worth nothing late, such as a ping.
export const tell = (message) => transmit(JSON.stringify(message));

// A key that was refused is free again, so it serves until the last die is given.
export const send = (command, key = newKey()) => withRealDice(command, (rolled) => post(rolled, key));

function post(command, key) {
  const text = JSON.stringify({ ...command, key });
  if (text.length > 60000) return Promise.resolve({ ok: false, error: "That is too long to send." });
  return new Promise((resolve) => {
    outbox.set(key, { text, resolve, timer: setInterval(transmit, RESEND_MS, text) });
    transmit(text);
  });
}

function answered(answer) {
  // It may or may not have been saved, so it stays in the outbox.
  if (answer.unsure) return;
  const waiting = outbox.get(answer.key);
  outbox.delete(answer.key);
  clearInterval(waiting?.timer);
  waiting?.resolve(answer);
}

// A phone that changes network leaves a socket that looks open, and would take minutes to close.
function hangUp() {
  const dead = socket;
  dead?.close();
  dead?.dispatchEvent(new CloseEvent("close", { code: 1006 }));
}

function heard() {
  clearTimeout(watchdog);
  watchdog = setTimeout(hangUp, SILENCE_MS);
}

// Firefox closes the socket as soon as it sets out for another page. If that page renews the session, a snapshot asked
// for with the old cookie would be refused, as if the seat were gone.
addEventListener("beforeunload", () => (leaving = performance.now()));
const isLeaving = () => performance.now() - leaving < LEAVING_MS;

// Firefox holds a socket back for longer after each one that failed, up to a minute. So none is opened until the table
// answers over HTTP. The snapshot also tells whether the seat is gone, which a refused socket does not.
async function reconnect() {
  do {
    // Uneven, so that a server's pages do not all come back at once.
    const pause = Math.min(FIRST_PAUSE_MS * 2 ** tries++, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
    await new Promise((resolve) => setTimeout(resolve, pause));
  } while (isLeaving() || !(await resync()));
  htmx.process(document.getElementById("wire"), true);
}

document.addEventListener("htmx:after:ws:connection", (event) => {
  tries = 0;
  socket = event.detail.connection.socket;
  document.body.classList.remove("offline");
  document.body.dataset.connected = "";
  heard();
  for (const { text } of outbox.values()) transmit(text);
});

document.addEventListener("htmx:ws:close", (event) => {
  // The seat has been taken away.
  if (event.detail.code === 4403) resync();
  socket = null;
  clearTimeout(watchdog);
  document.body.classList.add("offline");
  delete document.body.dataset.connected;
  reconnect();
});

function receive(message) {
  // Someone who has become a GM, or stopped being one, needs the other page.
  if ("gm" in message && message.gm !== document.body.classList.contains("gm")) return reload();
  if (message.answer) answered(message.answer);
  if (message.here) announce("presence", message.here);
  if (message.ping) announce("ping", message.ping);
  if (message.epoch) take(message);
}

// A timer that is set in one animation frame runs after its paint.
const painted = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(() => requestAnimationFrame(resolve)));
    setTimeout(resolve, LONGEST_PAINT_MS);
  });

async function receiveAfterPaint(message) {
  held = [message];
  await painted();
  const messages = held;
  held = null;
  messages.forEach(receive);
}

document.addEventListener("htmx:before:ws:message", (event) => {
  event.preventDefault();
  heard();
  const message = event.detail.message.json;
  if (held) held.push(message);
  // Whoever has just acted sees the dice first, since the rest of the frame takes a slow phone much longer.
  else if (outbox.size && showAhead(linesIn(message))) receiveAfterPaint(message);
  else receive(message);
});

addEventListener("offline", hangUp);
addEventListener("message", (event) => event.origin === location.origin && event.data === "resync" && resync());

// htmx may start before its socket extension has loaded, and would then never connect. By now both have run.
addEventListener("DOMContentLoaded", () => {
  const wire = document.getElementById("wire");
  if (wire) htmx.process(wire);
});
