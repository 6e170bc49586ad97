// The GM's editor of powers and effects. All that is written lives as JSON in one hidden box of the form, so it is
// sent, kept as a draft and discarded like any other box.
import { button, control, element, isSet, options } from "./boxes.js";
import { copier } from "./copying.js";
import { bears, OWNERS } from "./owners.js";
import { fetchLayout, fetchPreviews } from "./server.js";

const PAUSE = 250;
const editors = new WeakMap();

class Editor {
  unfolded = new WeakSet();
  opened = new WeakSet();

  constructor(stage) {
    this.stage = stage;
    this.owner = OWNERS[stage.parentElement.dataset.editor];
  }

  get field() {
    return this.stage.parentElement.querySelector("[data-json]");
  }

  // Draws again only if the box has changed under it: a draft came back or was discarded, or the server's moved on.
  async follow() {
    if (!this.layout) {
      this.loading ??= fetchLayout();
      Object.assign(this, await this.loading, { loading: null });
      if (!this.layout) return this.stage.replaceChildren("The editor will open when the table is back.");
    }
    if (!this.stage.isConnected || this.field.value === this.json) return;
    this.json = this.field.value;
    const written = JSON.parse(this.json);
    this.powers = this.owner.isBare ? [{ ...this.owner.fresh, effects: written }] : written;
    this.draw();
  }

  changed() {
    this.json = JSON.stringify(this.owner.isBare ? this.powers[0].effects : this.powers);
    this.field.value = this.json;
    this.field.dispatchEvent(new Event("change", { bubbles: true }));
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.preview(), PAUSE);
  }

  // For adding and removing. The cursor goes to `part`, or else to where more can be added.
  rearrange(change, part) {
    this.removed = null;
    change();
    if (part) this.opened.add(part);
    this.changed();
    this.draw();
    const next = this.cards.get(part)?.querySelector("input, select, textarea, button");
    (next ?? this.stage.querySelector(":scope > .adding button")).focus();
  }

  async preview() {
    const { json, powers, cards } = this;
    const answer = await fetchPreviews(powers, this.csrf);
    if (json !== this.json || cards !== this.cards) return;
    for (const [place, power] of powers.entries()) {
      const { words, fault, advice } = answer?.previews?.[place] ?? { fault: answer?.error };
      const card = cards.get(power);
      const invalid = card.querySelector("input[type=number]:invalid");
      const wrong = invalid ? `${invalid.labels[0].textContent}: ${invalid.validationMessage}` : fault;
      const lines = [wrong ? element("b", { class: "error" }, wrong) : words, advice && element("small", {}, advice)];
      card.querySelector("output").replaceChildren(...lines.filter(Boolean));
      card.querySelector(":scope > summary b")?.replaceChildren(power.name || `A ${this.owner.one}`);
      card.querySelector(":scope > summary i")?.replaceChildren(wrong ?? words ?? "");
    }
  }

  draw() {
    this.cards = new Map();
    const cards = this.powers.map((power) => this.powerCard(power));
    this.stage.replaceChildren(...cards, ...(this.owner.isBare ? [] : [this.addingPowers()]));
    this.preview();
  }

  addingPowers() {
    const add = (powers) => this.rearrange(() => this.powers.push(...powers), powers[0]);
    const { one, fresh, lacks } = this.owner;
    const words = `Add ${this.powers.length ? "another" : "a"} ${one}`;
    const adder = button(words, () => add([structuredClone(fresh)]), { class: "" });
    const fitted = (power) => (lacks.includes("trigger") ? { ...power, trigger: fresh.trigger } : power);
    const copy = copier((powers) => add(powers.map(fitted)));
    return element("div", { class: "inline adding" }, adder, ...copy, this.puttingBack(this.powers));
  }

  // Whether it is open outlasts a redrawing.
  fold(memory, part, className, summary, ...inside) {
    const ontoggle = ({ target }) => target.isConnected && memory[target.open ? "add" : "delete"](part);
    const attributes = { class: className, open: memory.has(part), ontoggle };
    return element(
      "details",
      attributes,
      element("summary", {}, ...summary),
      element("div", { class: "stack" }, ...inside),
    );
  }

  // The common boxes and any that are filled in, then a fold with the rest.
  boxes(boxes, part, isCommon, changed) {
    const row = (some, title) => {
      const controls = some.map((box) => control(box, part, this.layout.suggested, changed));
      return element(
        title ? "fieldset" : "div",
        { class: "inline" },
        title && element("legend", {}, title),
        ...controls,
      );
    };
    const first = boxes.filter((box) => isCommon(box) || isSet(box, part));
    const rest = boxes.filter((box) => !first.includes(box));
    const titles = new Set(["", ...rest.map((box) => box.group)]);
    const rows = [...titles].map((title) =>
      row(
        rest.filter((box) => box.group === title),
        title,
      ),
    );
    const summary = `More about this ${part.effect ? "effect" : this.owner.one}`;
    first.sort((one, other) => (one.control === "prose") - (other.control === "prose"));
    return [row(first), rest.length > 0 && this.fold(this.unfolded, part, "more", [summary], ...rows)];
  }

  powerBoxes(power) {
    const { lacks, folds } = this.owner;
    const boxes = this.layout.power
      .filter((box) => isSet(box, power) || bears(box, power))
      .filter((box) => !lacks.includes(box.name))
      .map((box) => ({ ...box, choices: box.choices.filter(([key]) => !lacks.includes(key)) }));
    const isCommon = (box) => (box.common && !folds.includes(box.name)) || (box.name === "name" && this.powers[1]);
    return this.boxes(boxes, power, isCommon, ({ name }) => {
      this.changed();
      if (name !== "save" && name !== "trigger") return;
      this.draw();
      this.cards.get(power).querySelector(`[data-box=${name}] select`).focus();
    });
  }

  // One of several is folded to its name and its words.
  powerCard(power) {
    const { isBare, one, needsNames } = this.owner;
    const remove = !isBare && button(`Remove this ${one}`, () => this.remove(this.powers, power));
    const inside = [
      ...(isBare ? [] : this.powerBoxes(power)),
      ...(power.effects ?? []).map((effect) => this.effectCard(power, effect)),
      this.addingEffects(power),
      element("footer", {}, element("output", {}), remove),
    ];
    const summary = [element("b", {}, power.name || `A ${one}`), " ", element("i", {})];
    const card = this.powers[1]
      ? this.fold(this.opened, power, "power", summary, ...inside)
      : element("div", { class: "power stack" }, ...inside);
    if (needsNames) card.querySelector("[data-box=name] input").required = true;
    this.cards.set(power, card);
    return card;
  }

  remove(list, part, near) {
    const place = list.indexOf(part);
    this.rearrange(() => {
      list.splice(place, 1);
      this.removed = { list, part, place };
    }, near);
  }

  // For a moment after something has been taken out of this list.
  puttingBack(list) {
    if (!list || this.removed?.list !== list) return null;
    const { part, place } = this.removed;
    return button("Put it back", () => this.rearrange(() => list.splice(place, 0, part), part), { class: "link" });
  }

  effectCard(power, effect) {
    const kind = this.layout.kinds.find((each) => each.key === effect.effect) ?? { title: effect.effect, boxes: [] };
    const remove = () => this.remove(power.effects, effect, power);
    const isCommon = (box) => box.common || (box.name === "on_save" && power.save);
    const card = element(
      "div",
      { class: "effect", role: "group", "aria-label": kind.title },
      element("header", {}, element("b", {}, kind.title), button("Remove", remove, { class: "link" })),
      ...this.boxes(kind.boxes, effect, isCommon, () => this.changed()),
    );
    this.cards.set(effect, card);
    return card;
  }

  addingEffects(power) {
    const add = (kind) => {
      // Nothing that is always there has a moment at which to happen once.
      const recurs = power.trigger === "always" && !kind.passive && (this.owner.isBare || kind.common);
      const effect = { effect: kind.key, ...(recurs && { when: "each_round" }) };
      this.rearrange(() => Object.assign(power, { effects: [...(power.effects ?? []), effect] }), effect);
    };
    const { kinds } = this.layout;
    const rare = kinds.filter((kind) => !kind.common).sort((one, other) => one.title.localeCompare(other.title));
    const choices = options([["", "Something else…"], ...rare.map((kind) => [kind.key, kind.title])]);
    const menu = element("select", { "aria-label": "Another kind of effect" }, ...choices);
    menu.addEventListener("change", () => add(kinds.find((kind) => kind.key === menu.value)));
    const common = kinds.filter((kind) => kind.common).map((kind) => button(kind.title, () => add(kind)));
    const label = element("span", { class: "label" }, "Add");
    return element("div", { class: "buttons adding" }, label, ...common, menu, this.puttingBack(power.effects));
  }
}

function followAll() {
  for (const stage of document.querySelectorAll("[data-editor] > [hx-morph-skip]")) {
    if (!editors.has(stage)) editors.set(stage, new Editor(stage));
    editors.get(stage).follow();
  }
}

for (const name of ["table:drawn", "table:refilled"]) document.addEventListener(name, followAll);

// A browser cannot point at a wrong box that is folded away.
function unfoldTo({ target }) {
  for (const fold of document.querySelectorAll(".editor details")) fold.open ||= fold.contains(target);
}

document.addEventListener("invalid", unfoldTo, true);
