// Shows what the server pushes, opens the table on a tap, and tells the server when the subscription has changed.

const postJson = (address, value) =>
  fetch(address, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(value) });

function payloadOf(event) {
  try {
    return event.data.json() ?? {};
  } catch {
    return {};
  }
}

// Safari takes the permission away if a push shows nothing, so even one that cannot be read is shown.
function showNotice({ title = "Rushlight", body = "There is news at your table.", url = "/", tag = "table" }) {
  return self.registration.showNotification(title, { body, tag, renotify: true, icon: self.noticeIcon, data: { url } });
}

async function openTable(url) {
  const { pathname, hash } = new URL(url, location);
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  // The GM's look at a player's screen has the same path.
  const open = pages.find((page) => page.frameType !== "nested" && new URL(page.url).pathname === pathname);
  if (!open) return self.clients.openWindow(location.origin + pathname + hash);
  return open.focus();
}

async function renewSubscription(renewed) {
  const subscribe = async () => {
    const { key } = await (await postJson("/push/key", {})).json();
    return self.registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  };
  await postJson("/push/renew", renewed ?? (await subscribe()));
}

self.addEventListener("push", (event) => event.waitUntil(showNotice(payloadOf(event))));

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.data?.url ?? "/"));
});

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renewSubscription(event.newSubscription)));
