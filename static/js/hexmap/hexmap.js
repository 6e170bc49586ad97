// Keeps each wilderness map on the page in step with its data: the one on the stage, and the one being painted.
import { drawerDrawn } from "../drawer.js";
import { Camera } from "./camera.js";
import { Painter } from "./drawing.js";
import { Ground } from "./ground.js";
import { listen } from "./hands.js";

const maps = new Map();

class HexMap {
  cursor = null;
  stroke = null;
  party = null;
  #read = {};
  #framed = "";
  #isDue = false;

  constructor(canvas) {
    Object.assign(this, { canvas, root: canvas.closest(".hex-map"), camera: new Camera(canvas) });
    this.painter = new Painter(canvas, () => this.redraw());
    this.watcher = new ResizeObserver(() => this.redraw());
    this.watcher.observe(canvas);
    listen(this);
    this.root.addEventListener("click", ({ target }) => {
      const { hexZoom, hexLook } = target.closest("button")?.dataset ?? {};
      if (hexZoom) this.camera.zoom(Number(hexZoom));
      if (hexLook) this.look(hexLook);
      if (hexZoom || hexLook) this.redraw();
    });
    this.root.addEventListener("change", ({ target }) => {
      this.stroke = null;
      this.say(target.dataset.hint ?? "");
      this.redraw();
    });
  }

  get says() {
    return this.root.querySelector("output");
  }

  refresh() {
    const [ground, party] = ["ground", "party"].map((name) => this.root.querySelector(`[data-${name}]`)?.dataset[name]);
    if (ground === this.#read.ground && party === this.#read.party) return;
    if (ground !== this.#read.ground) this.ground = new Ground(JSON.parse(ground));
    if (this.cursor !== null) this.tell(this.cursor);
    const stood = this.#standing;
    this.party = party ? JSON.parse(party) : null;
    if (this.party && stood !== this.#standing) {
      this.cursor = null;
      this.say("");
      for (const at of [this.party.at, this.#standing]) this.camera.keepInView(this.ground.centre(at));
    }
    this.#read = { ground, party };
    this.redraw();
  }

  get #standing() {
    return this.party?.true_at ?? this.party?.at;
  }

  look(what) {
    const { ground, camera } = this;
    if (what === "all" || !this.party) return camera.fit(ground.centre(ground.first), ground.centre(ground.last));
    camera.middle = ground.centre(this.#standing);
    camera.size = Math.min(72, Math.max(46, Math.min(...camera.frame) / 6.5));
  }

  say(words) {
    if (this.says.textContent !== words) this.says.textContent = words;
  }

  tell(at) {
    if (this.stroke?.begun === undefined) this.say(at === null ? "" : this.ground.describe(at));
  }

  point(at) {
    this.cursor = at;
    this.tell(at);
  }

  // A stroke stays in sight until the map that has it has come.
  async finish(stroke) {
    await drawerDrawn();
    if (this.stroke === stroke) this.stroke = null;
    this.redraw();
  }

  redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      if (!this.canvas.clientWidth || !this.canvas.clientHeight) return;
      if (this.#framed !== this.ground.id) this.look(this.root.dataset.frames);
      this.#framed = this.ground.id;
      this.painter.draw(this);
    });
  }
}

function refresh() {
  for (const [canvas, map] of maps) {
    if (canvas.isConnected) continue;
    map.watcher.disconnect();
    maps.delete(canvas);
  }
  for (const canvas of document.querySelectorAll(".hex-map canvas")) {
    if (!maps.has(canvas)) maps.set(canvas, new HexMap(canvas));
    maps.get(canvas).refresh();
  }
}

new MutationObserver(() => {
  for (const map of maps.values()) {
    map.painter.forgetColours();
    map.redraw();
  }
}).observe(document.documentElement, { attributeFilter: ["data-theme"] });

for (const name of ["table:updated", "table:drawn"]) document.addEventListener(name, refresh);
refresh();
