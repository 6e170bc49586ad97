// The theme's colours, and the hatching that old-school maps put behind their walls.

const NAMES = ["paper", "floor", "ink", "rule", "edge", "accent", "secret", "blood", "gloom", "veil"];
const TILE = 192;
const CLUMPS = 8;
export const ink = {};

function hatching(context) {
  const tile = Object.assign(document.createElement("canvas"), { width: TILE, height: TILE });
  const pen = Object.assign(tile.getContext("2d"), { strokeStyle: ink.edge, fillStyle: ink.paper, lineWidth: 1.7, lineCap: "round" });
  const side = TILE / CLUMPS;
  // One clump more on every side, at the angle of its twin opposite, makes the tile join up.
  for (let row = -1; row <= CLUMPS; row++) {
    for (let column = -1; column <= CLUMPS; column++) {
      const twin = ((row + CLUMPS) % CLUMPS) * CLUMPS + ((column + CLUMPS) % CLUMPS);
      pen.resetTransform();
      pen.translate((column + (row & 1) / 2) * side, row * side);
      pen.rotate(twin * 2.4 + Math.sin(twin * twin));
      pen.fillRect(-side * 0.5, -side * 0.5, side, side);
      pen.beginPath();
      for (const line of [-0.36, -0.12, 0.12, 0.36]) {
        pen.moveTo(-side * 0.6, line * side);
        pen.lineTo(side * 0.6, line * side);
      }
      pen.stroke();
    }
  }
  const pattern = context.createPattern(tile, "repeat");
  pattern.setTransform(new DOMMatrix().scale(3 / TILE));
  return pattern;
}

export function mixInk(context) {
  const style = getComputedStyle(context.canvas);
  for (const name of NAMES) ink[name] = style.getPropertyValue(`--${name}`).trim();
  ink.hatching = hatching(context);
}
