// Settlements and sites, in a hex 100 wide. A shape is [path, fill], as in terrain.js.

const house = (x, y) => [
  [`M${x - 9} ${y}v13h18v-13`, "leaf"],
  [`M${x - 12} ${y}l12-12l12 12z`, "roof"],
];
const steeple = (x, y) => [
  [`M${x - 6} ${y}v28h12v-28`, "leaf"],
  [`M${x - 8} ${y}l8-17l8 17z`, "roof"],
];

export const SYMBOLS = {
  village: [...house(10, -4), ...house(-9, 3)],
  town: [...steeple(0, -13), ...house(-17, 2), ...house(17, 3)],
  city: [
    ...steeple(-12, -12),
    ...steeple(10, -16),
    ["M-29 18v-20h6v4h6v-4h7v4h6v-4h8v4h6v-4h7v4h6v-4h6v20z", "leaf"],
    ["M-5 18v-7a5 5 0 0 1 10 0v7z", "ink"],
  ],
  castle: [
    ["M0-4v-22"],
    ["M0-26l12 4l-12 4z", "roof"],
    ["M-23 17v-31h5v4h4v-4h5v11h18v-11h5v4h4v-4h5v31z", "leaf"],
    ["M-5 17v-8a5 5 0 0 1 10 0v8z", "ink"],
  ],
  dungeon: [
    ["M-20 17v-17a20 20 0 0 1 40 0v17z", "leaf"],
    ["M-11 17v-16a11 11 0 0 1 22 0v16z", "ink"],
    ["M0-20v9M-14-14l6 7M14-14l-6 7M-20 2h9M11 2h9"],
  ],
  ruin: [["M-20 16v-30l6-4l4 8v12h8v6h8v-14l5 4l5-2v20z", "leaf"], ["M-25 16h50M-20 3h6M-6 12h7"]],
  cave: [
    ["M-25 16l7-22l13-10l15 4l15 28z", "leaf"],
    ["M-10 16q1-21 10-20t11 20z", "ink"],
  ],
  tower: [
    ["M-11 18l3-28l-4-4v-10h6v4h3v-4h6v4h3v-4h6v10l-4 4l3 28z", "leaf"],
    ["M-3 18v-8h6v8zM0-7v6", "ink"],
  ],
  temple: [["M-18-6v19h36v-19M-21 13h42v5h-42z", "leaf"], ["M-22-6l22-14l22 14z", "leaf"], ["M-9-6v19M0-6v19M9-6v19"]],
  lair: [
    ["M-9 17v-7c-16-9-9-29 9-29s25 20 9 29v7z", "leaf"],
    ["M-10-2a3 3 0 1 0 6 0a3 3 0 1 0-6 0M4-2a3 3 0 1 0 6 0a3 3 0 1 0-6 0M-3 11v6M3 11v6", "ink"],
  ],
  landmark: [["M-7 17l2-31l6-8l5 8l2 31zM-21 17l1-13l6-2l2 15zM13 17l2-12l5 1l2 11z", "leaf"]],
};

export const BANNER = "M-7 15v-30l20 8l-20 8";
