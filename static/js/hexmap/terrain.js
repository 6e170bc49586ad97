// Each terrain as a pen would draw it, in a hex 100 wide. A shape is [path, fill], and every path is inked.

const TREE = [["M0 4v9"], ["M-6 5c-7-1-7-9-2-10c0-9 15-10 16 0c6 2 4 10-2 10z", "leaves"]];
const PINE = [["M0 7v6"], ["M0-15l6 10h-3l7 12h-20l7-12h-3z", "leaves"]];
const PALM = [
  ["M1 14q-3-10-1-19"],
  ["M0-5q-8-9-15 2q8-4 15-2q-5-13-12-8q8 1 12 8q3-13 12-9q-8 3-12 9q10-7 15 3q-8-5-15-3z", "leaves"],
];
const PEAK = [
  ["M-22 15l12-17l3 2l7-19l9 17l3-1l11 18", "stone"],
  ["M0-19l9 17l3-1l11 18h-18l-4-11l3-7z", "shade"],
];
const HILL = [["M-19 8q10-19 19-17t19 17", "hills"], ["M6-3l3 7M11 1l2 5"]];
const TUFT = [["M-1 3q-1-5-5-7M0 3v-10M1 3q2-5 6-7"]];
const REEDS = [["M-10 4h20M-5 8h11M-4 4l-3-9M0 4v-13M4 4l3-8"]];
const DUNE = [["M-18 4q12-2 18-9q7 7 18 9M0-5q2 5-3 9"]];
const ROCKS = [["M-10 5l2-8l7-3l6 5l1 6z", "stone"], ["M9 5l2-4l4 1l1 3"]];
const CRACK = [["M-11 0l6 2l5-4l6 3l6-1M0-2l1-5"]];
const WAVE = [["M-12 0q3 4 6 0q3 4 6 0q3 4 6 0q3 4 6 0"]];
const FIELD = [["M-11-6l19-3l4 14l-19 3z", "desert"], ["M-6-6l4 13M-1-7l4 13M4-8l4 13"]];
const SPECK = [["M-3 0h2M3 1h2"]];

// What stands where, from the back to the front: a figure, x, y and its scale.
const threeOf = (one, two = one, three = one) => [
  [one, -9, -20, 1],
  [two, 19, 2, 1],
  [three, -13, 21, 1],
];
const grove = (one, other) => [
  [one, -11, -22, 1],
  [other, 15, -19, 0.9],
  [other, -28, 0, 0.9],
  [one, 1, 0, 1.1],
  [one, 29, 3, 0.9],
  [one, -13, 23, 1],
  [other, 15, 24, 0.95],
];
const SCENES = {
  clear: { faint: 0.35, figures: threeOf(SPECK) },
  grassland: { faint: 0.5, figures: threeOf(TUFT) },
  settled: { faint: 0.45, figures: threeOf(FIELD, FIELD, TUFT) },
  forest: { figures: grove(TREE, PINE) },
  jungle: { figures: grove(PALM, TREE) },
  hills: { figures: threeOf(HILL) },
  mountains: {
    figures: [
      [PEAK, 14, -12, 1.05],
      [PEAK, -11, 2, 1.35],
      [PEAK, 14, 22, 0.75],
    ],
  },
  barren: { faint: 0.65, figures: threeOf(CRACK, ROCKS, CRACK) },
  desert: { faint: 0.55, figures: threeOf(DUNE) },
  swamp: { figures: threeOf(REEDS) },
  lake: { pen: "river", figures: [[WAVE, 0, 0, 1]] },
  sea: { pen: "river", faint: 0.6, figures: threeOf(WAVE).slice(1) },
};

const VARIANTS = 4;
export const isWater = (terrain) => terrain === "lake" || terrain === "sea";
export const variantAt = (at) => (Math.imul(at, 2654435761) >>> 20) % VARIANTS;

export function inkShapes(pen, shapes, colours) {
  for (const [outline, fill] of shapes) {
    const path = new Path2D(outline);
    if (fill) {
      pen.fillStyle = colours(fill);
      pen.fill(path);
    }
    pen.stroke(path);
  }
}

// One hex's figures, `size` pixels across. The variants differ enough that a forest does not look stamped.
export function terrainSprite(terrain, variant, size, colours) {
  const sprite = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const pen = sprite.getContext("2d");
  const { figures, faint = 0.85, pen: ink = "pen" } = SCENES[terrain];
  Object.assign(pen, { lineCap: "round", lineJoin: "round", strokeStyle: colours(ink) });
  figures.forEach(([shapes, x, y, scale], place) => {
    const stray = (seed) => Math.sin((variant + 1) * seed + place * 2.3) * 3.5;
    pen.setTransform(size / 100, 0, 0, size / 100, size / 2, size / 2);
    pen.translate((variant % 2 ? -x : x) + stray(12.9), y + stray(7.1));
    pen.scale(scale, scale);
    pen.lineWidth = Math.max(1.6, 85 / size) / scale;
    inkShapes(pen, shapes, colours);
  });
  Object.assign(pen, { globalCompositeOperation: "destination-in", globalAlpha: faint }).resetTransform();
  pen.fillRect(0, 0, size, size);
  return sprite;
}
