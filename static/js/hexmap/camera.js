// Which part of a wilderness its canvas shows: the point in the middle, and the pixels across a hex.

const clamp = (least, value, most) => Math.min(most, Math.max(least, value));

export class Camera {
  middle = [0, 0];
  size = 48;

  constructor(canvas) {
    this.canvas = canvas;
  }

  get frame() {
    return [this.canvas.clientWidth, this.canvas.clientHeight];
  }

  toMap(pixel) {
    return pixel.map((part, axis) => this.middle[axis] + (part - this.frame[axis] / 2) / this.size);
  }

  pan(pixels) {
    this.middle = this.middle.map((part, axis) => part - pixels[axis] / this.size);
  }

  zoom(factor, about = this.frame.map((part) => part / 2)) {
    const before = this.toMap(about);
    this.size = clamp(2, this.size * factor, 220);
    const after = this.toMap(about);
    this.middle = this.middle.map((part, axis) => part + before[axis] - after[axis]);
  }

  fit(one, other) {
    this.middle = one.map((part, axis) => (part + other[axis]) / 2);
    this.size = clamp(2, Math.min(...this.frame.map((part, axis) => part / (other[axis] - one[axis] + 2))), 90);
  }

  keepInView(point) {
    this.middle = this.middle.map((part, axis) => {
      const reach = Math.max(0, this.frame[axis] / 2 / this.size - 1.5);
      return clamp(point[axis] - reach, part, point[axis] + reach);
    });
  }
}
