// One control for each box of the server's layout. None has a name: the editor keeps them all as one draft.

let serial = 0;

export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value === true) made.setAttribute(name, "");
    else if (value || value === 0) made.setAttribute(name, value);
  }
  made.append(...children.filter(Boolean));
  return made;
}

export const button = (words, onclick, attributes = {}) =>
  element("button", { type: "button", class: "small", onclick, ...attributes }, words);

export const options = (choices) =>
  choices.map(([value, words]) => Object.assign(element("option", {}, words), { value }));

export const datalist = () => element("datalist", { id: `suggested-${++serial}` });

export const read = (box, part) => (box.inside ? part[box.inside] : part)?.[box.name] ?? box.default;
export const isSet = (box, part) => JSON.stringify(read(box, part)) !== JSON.stringify(box.default);

function write(box, part, value) {
  if (box.inside) part[box.inside] ??= {};
  const holder = box.inside ? part[box.inside] : part;
  holder[box.name] = value;
  if (value === null || !isSet(box, part)) delete holder[box.name];
}

const labelled = (box, size, ...controls) =>
  element("label", { class: `field ${size}`, title: box.hint }, box.label, ...controls);

const tagsIn = (text) => [...new Set(text.toLowerCase().split(",").map(tidy).filter(Boolean))];
const tidy = (text) => text.trim().replace(/\s+/g, " ");

function typed(tag, box, value, attributes) {
  const input = element(tag, { placeholder: box.hint, autocomplete: "off", ...box.limits, ...attributes });
  input.value = value;
  return input;
}

const CONTROLS = {
  text(box, value, set, words) {
    const list = datalist();
    list.append(...options(words.map((word) => [word, ""])));
    const input = typed("input", box, value, { list: list.id, oninput: () => set(tidy(input.value)) });
    return element("div", { class: "roomy" }, labelled(box, "", input), list);
  },

  prose(box, value, set) {
    const input = typed("textarea", box, value, { rows: 2, oninput: () => set(input.value) });
    return labelled(box, "whole", input);
  },

  // The usual figure stands in grey, so an empty box and one that is left alone mean the same.
  number(box, value, set) {
    const oninput = () => set(input.value === "" ? null : Number(input.value));
    const placeholder = String(box.default || "");
    const input = typed("input", box, value === box.default ? "" : value, { type: "number", placeholder, oninput });
    return labelled(box, "figure", input);
  },

  // A browser suggests whole values, so each suggestion repeats the tags that are already there.
  tags(box, value, set, words) {
    const list = datalist();
    const suggest = () => {
      const before = tagsIn(input.value.replace(/[^,]*$/, ""));
      const others = words.filter((word) => !before.includes(word));
      list.replaceChildren(...options(others.map((word) => [[...before, word].join(", "), ""])));
    };
    const oninput = () => {
      suggest();
      set(tagsIn(input.value));
    };
    const input = typed("input", box, value.join(", "), { list: list.id, oninput, onfocus: suggest });
    return element("div", { class: "roomy" }, labelled(box, "", input), list);
  },

  tick(box, value, set) {
    const input = element("input", { type: "checkbox", checked: value, oninput: () => set(input.checked) });
    return element("label", { class: "tick", title: box.hint }, input, box.label);
  },

  menu(box, value, set) {
    const other = box.choices.some(([key]) => key === value) ? [] : [[value, value || "Choose…"]];
    const menu = element("select", { oninput: () => set(menu.value) }, ...options([...other, ...box.choices]));
    menu.value = value;
    return labelled(box, "", menu);
  },

  ticks(box, value, set) {
    const oninput = () => set([...group.querySelectorAll(":checked")].map((each) => each.value));
    const chips = box.choices.map(([key, words]) => {
      const input = element("input", { type: "checkbox", value: key, checked: value.includes(key), oninput });
      return element("label", { class: "chip" }, input, element("span", {}, words));
    });
    const group = element("fieldset", { class: "chips whole" }, element("legend", {}, box.label), ...chips);
    return group;
  },
};

// `part` is the power or the effect that the box belongs to.
export function control(box, part, suggested, changed) {
  const set = (value) => {
    write(box, part, value);
    changed(box);
  };
  const made = CONTROLS[box.control](box, read(box, part), set, suggested[box.name] ?? []);
  made.dataset.box = box.name;
  return made;
}
