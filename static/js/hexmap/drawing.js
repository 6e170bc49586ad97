// Draws a wilderness and the party on it. Lengths are in hexes, but for text and the thinnest lines.
import { corners, hexNumber, neighbour, RADIUS, toward } from "./geometry.js";
import { UNEXPLORED } from "./ground.js";
import { BANNER, SYMBOLS } from "./symbols.js";
import { inkShapes, isWater, terrainSprite, variantAt } from "./terrain.js";

// The pixels across a hex below which each is left out.
const SMALLEST = { figures: 14, grid: 9, labels: 24, numbers: 56 };

export class Painter {
  constructor(canvas, redraw) {
    Object.assign(this, { canvas, redraw, pen: canvas.getContext("2d"), pictures: new Map() });
    this.forgetColours();
  }

  forgetColours() {
    const [style, known] = [getComputedStyle(this.canvas), {}];
    this.colour = (name) => {
      known[name] ||= style.getPropertyValue(`--${name}`).trim();
      return known[name];
    };
    this.sprites = new Map();
  }

  draw({ ground, party, camera, cursor, stroke }) {
    const { canvas, pen } = this;
    const sharpness = Math.min(devicePixelRatio, 2);
    canvas.width = canvas.clientWidth * sharpness;
    canvas.height = canvas.clientHeight * sharpness;
    Object.assign(this, { ground, size: camera.size, pixels: camera.size * sharpness });
    const topLeft = camera.toMap([0, 0]);
    pen.setTransform(this.pixels, 0, 0, this.pixels, -topLeft[0] * this.pixels, -topLeft[1] * this.pixels);
    Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    const hexes = ground.within(topLeft, camera.toMap([canvas.clientWidth, canvas.clientHeight]));
    const marks = hexes.map((at) => ground.marks.get(at)).filter(Boolean);
    if (ground.picture) this.picture(ground.picture.address, ground.picture.box);
    this.land(hexes);
    this.ways(marks, "rivers", [0.1, "pen"], [0.075, "river"]);
    this.ways(marks, "roads", [0.1, "paper"], [0.04, "road", [0.09, 0.08]]);
    for (const { at, picture } of marks) if (picture) this.hexPicture(at, picture);
    if (this.size >= SMALLEST.grid) this.line(this.outlines(hexes), 1 / this.size, "grid");
    if (party?.explored) this.explored(party.explored);
    if (party) this.routes(party);
    if (this.size >= SMALLEST.numbers) for (const at of hexes) this.text(at, hexNumber(at), -0.39, 9, "faint");
    for (const mark of marks) this.symbol(mark);
    if (stroke) this.stroke(stroke);
    if (party) this.party(party);
    if (this.size >= SMALLEST.labels) this.labels(marks);
    if (cursor !== null) this.line(this.outlines([cursor]), 3 / this.size, "accent");
  }

  outlines(hexes, radius = RADIUS) {
    const [path, around] = [new Path2D(), corners(this.ground.layout, radius)];
    for (const at of hexes) {
      const [x, y] = this.ground.centre(at);
      path.moveTo(x + around[5][0], y + around[5][1]);
      for (const [across, down] of around) path.lineTo(x + across, y + down);
    }
    return path;
  }

  line(path, lineWidth, colour, dashes = []) {
    Object.assign(this.pen, { lineWidth, strokeStyle: this.colour(colour) }).setLineDash(dashes);
    this.pen.stroke(path);
    this.pen.setLineDash([]);
  }

  fill(path, colour, globalAlpha = 1) {
    Object.assign(this.pen, { fillStyle: this.colour(colour), globalAlpha }).fill(path);
    this.pen.globalAlpha = 1;
  }

  // Over a picture, the terrain is only a dot of its colour.
  land(hexes) {
    const { ground } = this;
    const byTerrain = {};
    for (const at of hexes) {
      byTerrain[ground.terrainAt(at)] ??= [];
      byTerrain[ground.terrainAt(at)].push(at);
    }
    for (const [terrain, alike] of Object.entries(byTerrain)) {
      if (!ground.picture) this.fill(this.outlines(alike, RADIUS + 0.5 / this.size), terrain);
      else if (terrain !== "clear") this.fill(this.outlines(alike, RADIUS / 3), terrain, 0.9);
    }
    if (ground.picture || this.size < SMALLEST.figures) return;
    for (const at of hexes) this.figures(at);
    const water = hexes.filter((at) => isWater(ground.terrainAt(at)));
    const isLand = (at) => ![undefined, UNEXPLORED, "lake", "sea"].includes(ground.terrainAt(at));
    this.line(this.borders(water, isLand), 0.035, "pen");
  }

  figures(at) {
    const terrain = this.ground.terrainAt(at);
    if (terrain === UNEXPLORED) return;
    const size = 2 ** Math.ceil(Math.log2(this.pixels));
    const key = `${terrain} ${variantAt(at)} ${size}`;
    if (!this.sprites.has(key)) this.sprites.set(key, terrainSprite(terrain, variantAt(at), size, this.colour));
    const [x, y] = this.ground.centre(at);
    this.pen.globalAlpha = this.ground.marks.get(at)?.symbol ? 0.3 : 1;
    this.pen.drawImage(this.sprites.get(key), x - 0.5, y - 0.5, 1, 1);
    this.pen.globalAlpha = 1;
  }

  // The sides of these hexes that face a hex which `isBeyond`.
  borders(hexes, isBeyond) {
    const { layout } = this.ground;
    const [path, around] = [new Path2D(), corners(layout)];
    for (const at of hexes) {
      const [x, y] = this.ground.centre(at);
      around.forEach(([across, down], side) => {
        if (!isBeyond(neighbour(layout, at, side))) return;
        path.moveTo(x + across, y + down);
        path.lineTo(x + around[(side + 1) % 6][0], y + around[(side + 1) % 6][1]);
      });
    }
    return path;
  }

  // They bend through a hex, a river more than a road. A river ends at the shore.
  ways(marks, kind, ...pens) {
    const { ground } = this;
    const path = new Path2D();
    for (const { at, [kind]: sides, symbol } of marks) {
      if (!sides || (kind === "rivers" && isWater(ground.terrainAt(at)))) continue;
      const [x, y] = ground.centre(at);
      const from = (side, length) => toward(ground.layout, side, length).map((part, axis) => part + [x, y][axis]);
      const bend = kind === "rivers" ? from(variantAt(at) * 1.5 + 0.7, 0.13) : [x, y];
      if (sides.length === 2 && !symbol) {
        path.moveTo(...from(sides[0], 0.5));
        path.bezierCurveTo(...from(sides[0], 0.2), ...bend, ...from(sides[1], 0.5));
        continue;
      }
      for (const side of sides) {
        path.moveTo(...from(side, 0.5));
        path.quadraticCurveTo(...from(side, 0.25), ...bend);
      }
    }
    for (const pen of pens) this.line(path, ...pen);
  }

  picture(address, box) {
    if (!this.pictures.has(address)) {
      this.pictures.set(address, Object.assign(new Image(), { src: address, onload: this.redraw }));
    }
    const image = this.pictures.get(address);
    if (image.naturalWidth) this.pen.drawImage(image, ...box);
  }

  hexPicture(at, address) {
    const [x, y] = this.ground.centre(at);
    this.picture(address, [x - RADIUS, y - RADIUS, 2 * RADIUS, 2 * RADIUS]);
  }

  // Whatever `draw` does, in a hex 100 wide.
  inHex(at, draw, [across, down] = [0, 0], scale = 1) {
    const [x, y] = this.ground.centre(at);
    this.pen.save();
    this.pen.translate(x + across, y + down);
    this.pen.scale(scale / 100, scale / 100);
    draw(this.pen);
    this.pen.restore();
  }

  symbol({ at, symbol, secret, keyed }) {
    const ink = secret ? "secret" : "ink";
    if (secret) this.line(this.outlines([at], RADIUS * 0.88), 0.03, "secret", [0.06, 0.07]);
    const draw = (pen) => {
      Object.assign(pen, { lineWidth: 2.8, strokeStyle: this.colour(ink) });
      inkShapes(pen, SYMBOLS[symbol], (name) => this.colour(name === "ink" ? ink : name));
    };
    if (symbol) this.inHex(at, draw, [0, -0.03], Math.max(1.2, 22 / this.size));
    else if (keyed) this.inHex(at, () => this.fill(new Path2D("M30-9l9 9l-9 9l-9-9z"), "secret"));
  }

  text(at, words, down, height, colour, hasHalo = false) {
    const draw = (pen) => {
      pen.font = hasHalo ? `600 ${height}px ${this.colour("serif")}` : `${height}px ${this.colour("sans")}`;
      Object.assign(pen, { lineWidth: 3.5, strokeStyle: this.colour("leaf"), fillStyle: this.colour(colour) });
      if (hasHalo) pen.strokeText(words, 0, 0);
      pen.fillText(words, 0, 0);
    };
    this.inHex(at, draw, [0, down], 100 / this.size);
  }

  // One that would cover another waits for a closer look.
  labels(marks) {
    const height = Math.min(16, Math.max(11, this.size * 0.22));
    const written = [];
    for (const { at, label, secret } of marks.filter((mark) => mark.label)) {
      const [x, y] = this.ground.centre(at).map((part) => part * this.size);
      const half = label.length * height * 0.27;
      const covers = (other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < height;
      if (written.some(covers)) continue;
      written.push({ x, y, half });
      this.text(at, label, 0.24 + 6 / this.size, height, secret ? "secret" : "ink", true);
    }
  }

  explored(hexes) {
    const known = new Set(hexes);
    const edge = this.borders(hexes, (at) => !known.has(at));
    this.line(edge, 2 / this.size, "accent", [1 / this.size, 5 / this.size]);
  }

  through(hexes) {
    const path = new Path2D();
    for (const at of hexes) path.lineTo(...this.ground.centre(at));
    return path;
  }

  routes({ at, route, proposed }) {
    for (const [hexes, dashes] of [
      [route, []],
      [proposed, [0.01, 0.2]],
    ]) {
      if (!hexes.length) continue;
      this.line(this.through([at, ...hexes]), 0.16, "leaf", dashes);
      this.line(this.through([at, ...hexes]), 0.1, "accent", dashes);
      this.line(this.outlines(hexes.slice(-1), RADIUS * 0.82), 0.06, "accent", dashes.length ? [0.1, 0.12] : []);
    }
  }

  // A lost party has two tokens on the GM's map, and each says which it is.
  party({ at, true_at: truly = null }) {
    if (truly !== null) this.line(this.through([at, truly]), 0.04, "secret", [0.08, 0.1]);
    this.token(at, "accent", "on-accent", truly === null ? "" : "They think");
    if (truly !== null) this.token(truly, "secret", "leaf", "Truly here");
  }

  token(at, colour, figure, caption) {
    const disc = new Path2D("M-25 0a25 25 0 1 0 50 0a25 25 0 1 0-50 0");
    const draw = () => {
      this.line(disc, 8, "leaf");
      this.fill(disc, colour);
      this.fill(new Path2D(BANNER), figure);
      this.line(new Path2D(BANNER), 3.5, figure);
    };
    const stepsAside = this.ground.marks.get(at)?.symbol;
    this.inHex(at, draw, stepsAside ? [-0.3, -0.27] : [0, 0], Math.max(stepsAside ? 0.8 : 1, 36 / this.size));
    if (caption) this.text(at, caption, -0.3 - 9 / this.size, 12, colour, true);
  }

  stroke({ hexes, colour, isLine }) {
    if (isLine) this.line(this.through(hexes), 0.1, colour);
    this.fill(this.outlines(isLine ? hexes.slice(-1) : new Set(hexes)), colour, isLine ? 0.4 : 0.85);
  }
}
