// A picture that is laid out from the top down, and is as tall as its text needs.

export const [WIDTH, MARGIN] = [540, 30];
export const INNER = WIDTH - 2 * MARGIN;
/** The light theme's: a picture looks the same whoever made it. */
export const COLORS = {
  paper: "#f4f0e8",
  sunk: "#e6dece",
  ink: "#26211c",
  soft: "#675e53",
  edge: "#978c7b",
  accent: "#a3261f",
  wash: "#f3d5ce",
  party: "#245a94",
  gold: "#c9a227",
  onInk: "#f4efe6",
  softOnInk: "#c2b8a9",
};
const SANS = 'system-ui, "Segoe UI", Roboto, "Noto Sans", sans-serif';
const SERIF = 'Georgia, "Noto Serif", "DejaVu Serif", serif';
/** Phones refuse a canvas of more than 16 million pixels. */
const TALLEST = 14000;

/**
 * Breaks at spaces, and within a word only if it is longer than a line. Nothing is left out.
 * @param {string} text @param {(line: string) => boolean} fits
 */
function wrap(text, fits) {
  const lines = [];
  let line = "";
  for (const word of text.split(/\s+/).filter(Boolean)) {
    if (line && fits(`${line} ${word}`)) {
      line += ` ${word}`;
      continue;
    }
    if (line) lines.push(line);
    line = "";
    for (const letter of word.match(/\P{M}\p{M}*|\p{M}+/gu) ?? []) {
      if (line && !fits(line + letter)) {
        lines.push(line);
        line = "";
      }
      line += letter;
    }
  }
  return line ? [...lines, line] : lines;
}

/**
 * @typedef {object} TextStyle
 * @property {number} [x] The left of its column.
 * @property {number} [width]
 * @property {number} [size]
 * @property {string} [weight] Or "italic".
 * @property {boolean} [serif]
 * @property {string} [color]
 * @property {"left" | "center" | "right"} [align]
 * @typedef {(pen: CanvasRenderingContext2D) => void} Stroke
 */

export class Poster {
  /** Where the next thing goes. */
  y = 0;
  /** @type {Stroke[]} */
  #strokes = [];
  #ruler = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );

  /** Draws with the origin at `x` and the present `y`. @param {number} x @param {Stroke} stroke */
  draw(x, stroke) {
    const { y } = this;
    this.#strokes.push((pen) => {
      pen.translate(x, y);
      stroke(pen);
    });
  }

  /** Colours all that is laid out so far, beneath it. @param {string} color */
  backdrop(color) {
    const { y } = this;
    this.#strokes.unshift((pen) => {
      pen.fillStyle = color;
      pen.fillRect(0, 0, WIDTH, y);
    });
  }

  /** @param {string} text @param {TextStyle} [style] */
  text(text, style = {}) {
    const { x = MARGIN, width = INNER, size = 16, weight = "400", align = "left" } = style;
    const font = `${weight} ${size}px ${style.serif ? SERIF : SANS}`;
    const anchor = x + { left: 0, center: width / 2, right: width }[align];
    this.#ruler.font = font;
    for (const line of wrap(text, (each) => this.#ruler.measureText(each).width <= width)) {
      this.draw(anchor, (pen) => {
        Object.assign(pen, { font, textAlign: align, fillStyle: style.color ?? COLORS.ink });
        pen.fillText(line, 0, size);
      });
      this.y += size * 1.32;
    }
  }

  /** Lays out each from the same height, and goes on below the longest. @param {(() => void)[]} columns */
  sideBySide(columns) {
    const top = this.y;
    const ends = columns.map((column) => {
      this.y = top;
      column();
      return this.y;
    });
    this.y = Math.max(top, ...ends);
  }

  /** @param {HTMLCanvasElement} canvas */
  paint(canvas) {
    this.backdrop(COLORS.paper);
    const scale = Math.min(2, TALLEST / this.y);
    Object.assign(canvas, { width: WIDTH * scale, height: this.y * scale });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.scale(scale, scale);
    for (const stroke of this.#strokes) {
      pen.save();
      stroke(pen);
      pen.restore();
    }
  }
}
