// A large picture that is fitted to its frame, and can be zoomed and saved.

import { byId, download, fill, picture } from "../dom.js";

export class Frame {
  svg = "";
  name = "";
  #frame;
  #button;

  /** @param {string} id */
  constructor(id) {
    this.#frame = byId(id);
    this.#button = byId(`${id}-zoom`);
    this.#button.onclick = () => this.#zoom(0.5, 0.5);
  }

  /**
   * @param {string} svg
   * @param {string} name For its file.
   * @param {string} alt
   */
  show(svg, name, alt) {
    [this.svg, this.name] = [svg, name.replaceAll(":", "_")];
    const image = picture(svg, alt);
    image.onclick = ({ offsetX, offsetY }) => this.#zoom(offsetX / image.width, offsetY / image.height);
    fill(this.#frame, image);
  }

  save() {
    download(`${this.name}.svg`, this.svg);
  }

  /**
   * Goes between fitted and full size, around a point given as shares of the width and height.
   * @param {number} x
   * @param {number} y
   */
  #zoom(x, y) {
    const frame = this.#frame;
    this.#button.ariaPressed = `${frame.classList.toggle("zoomed")}`;
    frame.scrollTo(
      x * frame.scrollWidth - frame.clientWidth / 2,
      y * frame.scrollHeight - frame.clientHeight / 2,
    );
  }
}
