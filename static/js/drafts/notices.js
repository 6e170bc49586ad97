// The lines at the foot of a form that say what has become of its draft, and offer the ways out.

const TAG = "draft-notice";
const drawn = new WeakMap();

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const button = (value, textContent) => element("button", { type: "button", className: "link", value, textContent });

function line(kind, key, ...children) {
  const made = element("div", { className: kind }, ...children);
  made.dataset.box = key;
  return made;
}

function clash({ key, label, saved, isLong, isData }) {
  const ways = [button("mine", "Keep mine"), button("theirs", "Use that")];
  // Data can be neither quoted nor joined.
  if (isData) return line("clash", key, `${label}: another version was saved while you were editing.`, ...ways);
  const theirs = saved ? element(isLong ? "blockquote" : "b", { textContent: saved }) : "nothing";
  const words = element("div", {}, `${isLong ? "This" : label} changed while you were typing, to `, theirs);
  return line("clash", key, words, ...(isLong ? [button("both", "Keep both")] : []), ...ways);
}

function lines({ clashes, state }) {
  if (clashes.length) return clashes.map(clash);
  if (state === "queued") return [line(state, "", "It will be saved when the table is back.")];
  return [line(state, "", "Not saved yet.", button("discard", "Discard"))];
}

// `wanted` maps each form to its clashes, and to its state: "unsaved" or "queued".
export function showNotices(wanted) {
  for (const notice of document.querySelectorAll(TAG)) if (!wanted.has(notice.parentElement)) notice.remove();
  for (const [form, news] of wanted) {
    const notice = form.querySelector(`:scope > ${TAG}`) ?? form.appendChild(element(TAG));
    notice.setAttribute("role", "status");
    if (drawn.get(notice) !== JSON.stringify(news)) notice.replaceChildren(...lines(news));
    drawn.set(notice, JSON.stringify(news));
  }
}

// The server knows nothing of a notice, so an update would take it from under a finger.
export function carryNotice(oldNode, newNode) {
  if (oldNode.lastElementChild?.localName === TAG) newNode.append(oldNode.lastElementChild.cloneNode(true));
}

export function onNoticeAnswered(act) {
  document.addEventListener("click", ({ target }) => {
    if (!target.matches(`${TAG} button`)) return;
    act(target.value, target.parentElement.dataset.box, target.closest(TAG).parentElement);
  });
}
