// A box is one thing to fill in: a field, or a group of radio buttons. Its key is the same on every drawing of it.

const FIELDS = ":is(input, select, textarea):is([name], [data-search])";
const UNTRACKED = "[type=hidden], [type=file], [type=password], [readonly], dialog *";
const idOf = (radio) => radio?.id || radio?.value || "";

class Box {
  constructor(field, key) {
    this.field = field;
    this.key = key;
    this.form = field.form;
    this.isText = !field.matches("select, [type=checkbox], [type=radio]");
    const marked = field.closest("[data-fleeting], [data-sticky], [data-search]");
    this.isFleeting = Boolean(marked);
    this.isSticky = Boolean(marked) && !("fleeting" in marked.dataset);
  }

  // What the server last drew in it.
  get saved() {
    return this.field.defaultValue;
  }

  get value() {
    return this.field.value;
  }

  set value(value) {
    this.field.value = value;
  }

  offers() {
    return true;
  }
}

class Tick extends Box {
  get saved() {
    return this.field.defaultChecked;
  }

  get value() {
    return this.field.checked;
  }

  set value(value) {
    this.field.checked = value;
  }
}

class Menu extends Box {
  get saved() {
    const options = [...this.field.options];
    return (options.findLast((each) => each.defaultSelected) ?? options.find((each) => !each.disabled))?.value ?? "";
  }

  offers(value) {
    return [...this.field.options].some((each) => each.value === value && !each.disabled);
  }
}

class Radios extends Box {
  radios = [];

  get saved() {
    return idOf(this.radios.findLast((each) => each.defaultChecked));
  }

  get value() {
    return idOf(this.radios.find((each) => each.checked));
  }

  set value(value) {
    for (const each of this.radios) each.checked = idOf(each) === value;
  }

  offers(value) {
    return this.radios.some((each) => idOf(each) === value && !each.disabled);
  }
}

const KINDS = { checkbox: Tick, radio: Radios, "select-one": Menu };

function nameOf(form) {
  if (form.getAttribute("id")) return form.getAttribute("id");
  // A token names a moment, and a draft outlasts it.
  const { token: _, ...command } = JSON.parse(form.dataset.command ?? "{}");
  return form.dataset.upload ?? form.getAttribute("action") ?? JSON.stringify(command);
}

// Every box on the page, by key: its screen, its form and its name.
export function findBoxes() {
  const [boxes, forms, counts] = [new Map(), new Map(), new Map()];
  for (const field of document.querySelectorAll(FIELDS)) {
    if (field.matches(UNTRACKED)) continue;
    const { drafts, showing } = field.closest("[data-drafts], #drawer")?.dataset ?? {};
    if (field.form && !forms.has(field.form)) forms.set(field.form, nameOf(field.form));
    const name = field.type === "checkbox" ? `${field.name}=${field.value}` : field.name || field.dataset.search;
    let key = [drafts ?? showing, forms.get(field.form), name].join("\n");
    // A list such as saves[] has several fields of one name.
    counts.set(key, (counts.get(key) ?? 0) + 1);
    if (field.type !== "radio") key += `\n${counts.get(key)}`;
    if (!boxes.has(key)) boxes.set(key, new (KINDS[field.type] ?? Box)(field, key));
    boxes.get(key).radios?.push(field);
  }
  return boxes;
}
