// The Notices screen: subscribes this browser, or says why it cannot be.
import { hideRefusal, showRefusal } from "./refusals.js";

const SYSTEMS = { iPhone: /iPhone/, iPad: /iPad/, Android: /Android/, Windows: /Windows/, Mac: /Mac/, Linux: /Linux/ };
const BROWSERS = { Edge: /Edg/, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /AppleWebKit/ };
const NO_SERVICE = "This browser could not reach its push service. It may be turned off in the browser's settings.";
// A test's fate is known by one of these.
const LOOKS_MS = [2500, 8000, 40000];

const screen = () => document.getElementById("notices");
const zone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;
const refetch = () => screen() && htmx.trigger(screen(), "stale");
const among = (names) => Object.keys(names).find((name) => names[name].test(navigator.userAgent));

function obstacle() {
  if (!isSecureContext) return "insecure";
  if (!(window.PushManager && window.Notification && navigator.serviceWorker)) {
    // Only Apple's browsers have `standalone`, and an iPad calls itself a Mac.
    return navigator.standalone === false && navigator.maxTouchPoints > 1 ? "uninstalled" : "unsupported";
  }
  return Notification.permission === "denied" ? "denied" : "";
}

const subscribed = async () => (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();

async function post(address, value) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": screen().elements.csrfmiddlewaretoken.value };
  const response = await fetch(address, { method: "POST", headers, body: JSON.stringify(value) });
  return response.status === 204 ? {} : response.json();
}

function isFor(subscription, key) {
  const bytes = new Uint8Array(subscription.options.applicationServerKey);
  return String.fromCharCode(...bytes) === atob(key.replaceAll("-", "+").replaceAll("_", "/"));
}

async function subscribe(key) {
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const old = await pushManager.getSubscription();
  // The service may have ended it without the browser's knowing, or the server's data may have been replaced.
  if (old && (screen().dataset.stopped || !isFor(old, key))) await old.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

async function turnOn() {
  // Safari asks only if this comes straight from the tap.
  if ((await Notification.requestPermission()) !== "granted") return { error: "Notices need your permission." };
  const { key } = await post("/push/key", {});
  const subscription = await subscribe(key).catch(() => null);
  if (!subscription) return { error: NO_SERVICE };
  const name = [among(BROWSERS) ?? "A browser", among(SYSTEMS)].filter(Boolean).join(" on ");
  return post("notices/subscribe", { ...subscription.toJSON(), name, zone: zone() });
}

let hasCaughtUp = false;

// Not every browser says when its subscription has changed, and its owner may have travelled.
function catchUp(subscription) {
  if (hasCaughtUp) return;
  hasCaughtUp = true;
  post("/push/renew", subscription).catch(() => {});
  const choices = document.getElementById("notice-choices");
  if (choices && choices.dataset.zone !== zone()) htmx.trigger(choices, "change");
}

async function show() {
  if (!screen()) return;
  const subscription = !obstacle() && screen().dataset.on && (await subscribed().catch(() => null));
  document.documentElement.dataset.push = obstacle() || (subscription ? "on" : "off");
  if (subscription && screen()) catchUp(subscription);
}

document.addEventListener("click", async ({ target }) => {
  const action = target.dataset.notices;
  if (action === "test") for (const delay of LOOKS_MS) setTimeout(refetch, delay);
  if (action !== "subscribe" || target.ariaBusy) return;
  hideRefusal();
  target.ariaBusy = "true";
  const answer = await turnOn().catch(() => ({ error: "That did not get through. Try again." }));
  target.ariaBusy = null;
  if (!answer.ok && !obstacle()) showRefusal(target, answer);
  refetch();
});

document.addEventListener("htmx:config:request", ({ target, detail }) => {
  if (target.id === "notice-choices") detail.ctx.request.body.set("zone", zone());
});

for (const name of ["table:drawn", "visibilitychange"]) document.addEventListener(name, show);
show();
