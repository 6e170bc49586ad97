// Says beside a control why its command was refused. It floats, so that updates leave it alone.

const bubble = document.getElementById("refusal");
const retry = bubble.querySelector("[data-retry]");
const rule = bubble.querySelector("a");

// The refusal that a barred button, or a barred choice in its form, already carries.
export function refusalOf(source, control, command) {
  const barred = control.dataset.barred ?? source.querySelector("[data-barred]:checked")?.dataset.barred;
  if (!barred || command.overrule) return null;
  const { reason, rule, overrulable } = JSON.parse(barred);
  const mayOverrule = overrulable && !command.orders && document.body.classList.contains("gm");
  return { error: reason, rule, retry: mayOverrule && { label: "Overrule", command: { ...command, overrule: true } } };
}

export function hideRefusal() {
  if (!bubble.hidden) bubble.hidden = true;
}

export function showRefusal(control, answer, onRetry) {
  bubble.querySelector("p").textContent = answer.error;
  rule.hidden = !answer.rule;
  rule.href = `#rules/${answer.rule}`;
  rule.textContent = `Rule: ${answer.rule}`;
  retry.hidden = !answer.retry;
  retry.textContent = answer.retry?.label ?? "";
  retry.onclick = () => onRetry(answer.retry.command);
  bubble.hidden = false;
  bubble.style.left = "0";
  const box = control.getBoundingClientRect();
  const below = box.bottom + 6 + bubble.offsetHeight < innerHeight;
  bubble.style.top = `${Math.max(6, below ? box.bottom + 6 : box.top - bubble.offsetHeight - 6)}px`;
  bubble.style.left = `${Math.max(6, Math.min(box.left, innerWidth - bubble.offsetWidth - 6))}px`;
  if (answer.retry) retry.focus();
}

// Safari 16 has no popovers, which would do this by themselves.
addEventListener("hashchange", hideRefusal);
addEventListener("pointerdown", ({ target }) => bubble.contains(target) || hideRefusal());
addEventListener("keydown", ({ key }) => key === "Escape" && hideRefusal());
