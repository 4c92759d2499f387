// A shape's layers, side by side, with a button over each place; and the brush that fills them.

import { byId, fill, make, picture } from "../dom.js";

/** @import { Described, Layer } from "../types.js" */

/** @typedef {{ level: number, positions: number[], kind: string | null, color: string }} Stroke */

const ERASER = "";
const COMPASS = ["north-east", "south-east", "south-west", "north-west"];

export class Builder {
  kind = "C";
  color = "r";
  #onStroke;
  #onColor;

  /**
   * @param {(stroke: Stroke) => void} onStroke
   * @param {() => void} onColor
   */
  constructor(onStroke, onColor) {
    this.#onStroke = onStroke;
    this.#onColor = onColor;
  }

  /**
   * @param {Described} described
   * @param {Record<string, string>} pictures Of the kinds, by letter.
   */
  showBrush({ kinds, colors }, pictures) {
    if (this.kind !== ERASER && !pictures[this.kind]) this.kind = kinds[0].letter;
    if (!colors.some(({ letter }) => letter === this.color)) this.color = colors[0].letter;
    fill(
      byId("brush-kinds"),
      ...kinds.map((each) => this.#choice("kind", each, picture(pictures[each.letter], ""))),
      this.#choice("kind", { letter: ERASER, name: "eraser" }, make("span", "dot eraser")),
    );
    const swatches = colors.map((each) => {
      const dot = make("span", "dot");
      dot.style.background = each.rgb ?? "";
      return this.#choice("color", each, dot);
    });
    fill(byId("brush-colors"), ...swatches);
  }

  /**
   * @param {Layer[]} layers
   * @param {Described} described
   */
  showLayers(layers, described) {
    const { width, max_layers } = described.rules;
    /** @type {Layer[]} */
    const spare = layers.length < max_layers ? [{ svg: "", parts: Array(width).fill(null) }] : [];
    fill(byId("layers"), ...[...layers, ...spare].map((each, at) => this.#layer(each, at, described)));
  }

  /**
   * @param {"kind" | "color"} group
   * @param {{ letter: string, name: string }} option
   * @param {HTMLElement} face
   */
  #choice(group, { letter, name }, face) {
    const onchange = () => {
      this[group] = letter;
      if (group === "color") this.#onColor();
    };
    const id = `brush-${group}-${letter}`;
    const checked = this[group] === letter;
    const input = make("input", { type: "radio", name: group, id, checked, onchange, ariaLabel: name });
    return make("label", { className: "choice", title: name }, input, face, letter || "--");
  }

  /**
   * @param {Layer} layer
   * @param {number} level
   * @param {Described} described
   */
  #layer({ svg, parts }, level, { kinds, colors }) {
    const stroke = (/** @type {number[]} */ positions) => {
      const same = [`${this.kind}${this.color}`, `${this.kind}-`];
      // A second click on a place takes its part away again. Fill only ever fills.
      const isThere = positions.length === 1 && same.includes(parts[positions[0]] ?? "");
      const kind = isThere || this.kind === ERASER ? null : this.kind;
      this.#onStroke({ level, positions, kind, color: this.color });
    };
    const places = parts.map((part, at) => {
      const kind = kinds.find(({ letter }) => letter === part?.[0])?.name ?? "empty";
      const color = colors.find(({ letter }) => letter === part?.[1])?.name ?? "";
      const side = parts.length === COMPASS.length ? COMPASS[at] : `place ${at + 1}`;
      const title = `Layer ${level + 1}, ${side}: ${`${color} ${kind}`.trim()}`;
      const onclick = () => stroke([at]);
      const place = make("button", { id: `place-${level}-${at}`, title, ariaLabel: title, onclick });
      return wedge(place, part ?? "+", at, parts.length, !svg);
    });
    const all = make("button", { className: "quiet", id: `fill-${level}` }, "Fill");
    Object.assign(all, { ariaLabel: `Fill layer ${level + 1}`, onclick: () => stroke([...parts.keys()]) });
    const ring = make("div", svg ? "ring" : "ring new", svg && picture(svg, ""), ...places);
    return make("li", "", ring, make("div", "head", svg ? `Layer ${level + 1}` : "New", all));
  }
}

/**
 * Cuts a button to one of `count` wedges, counted clockwise from north.
 * @param {HTMLElement} place
 * @param {string} text
 * @param {number} at
 * @param {number} count
 * @param {boolean} isBare Whether there is no picture for the label to keep clear of.
 */
function wedge(place, text, at, count, isBare) {
  const point = (/** @type {number} */ share, /** @type {number} */ radius) => {
    const angle = (2 * Math.PI * (at + share)) / count;
    return [50 + radius * Math.sin(angle), 50 - radius * Math.cos(angle)].map((each) => `${each}%`);
  };
  const corners = [0, 0.5, 1].map((share) => point(share, 100).join(" "));
  place.style.clipPath = `polygon(50% 50%, ${corners.join(", ")})`;
  const label = place.appendChild(make("span", "", text));
  [label.style.left, label.style.top] = point(0.5, isBare ? 30 : count === 4 ? 54 : 42);
  return place;
}
