// The flow chart: showing it, zooming it and saving it.

import { byId, download, fill, messageOf, picture } from "../dom.js";
import { warn } from "../status.js";

// Phones refuse a larger canvas.
const MOST_PIXELS = 16_000_000;
const PNG_ZOOM = 2;

export class Chart {
  #svg = "";
  #name = "";

  /** @param {(action: () => void) => void} whenPlanned Holds an action back while the chart is stale. */
  constructor(whenPlanned) {
    byId("chart-zoom").onclick = () => this.#zoom(0.5, 0.5);
    byId("chart-svg").onclick = () => whenPlanned(() => download(`${this.#name}.svg`, this.#svg));
    const savePng = () => {
      this.#savePng().catch((error) => warn("The chart cannot be a PNG", messageOf(error)));
    };
    byId("chart-png").onclick = () => whenPlanned(savePng);
  }

  /**
   * @param {string | null} svg
   * @param {string} goal
   */
  show(svg, goal = "") {
    this.#svg = svg ?? "";
    this.#name = `factory-${goal.replaceAll(":", "_")}`;
    byId("chart").hidden = byId("chart-tools").hidden = !svg;
    if (!svg) return;
    const image = picture(svg, `The factory for ${goal}. The recipe below has the same steps.`);
    image.onclick = ({ offsetX, offsetY }) => this.#zoom(offsetX / image.width, offsetY / image.height);
    fill(byId("chart"), image);
  }

  /**
   * Goes between fitted and full size, around a point given as shares of the width and height.
   * @param {number} x
   * @param {number} y
   */
  #zoom(x, y) {
    const frame = byId("chart");
    byId("chart-zoom").ariaPressed = `${frame.classList.toggle("zoomed")}`;
    frame.scrollTo(
      x * frame.scrollWidth - frame.clientWidth / 2,
      y * frame.scrollHeight - frame.clientHeight / 2,
    );
  }

  async #savePng() {
    const [image, name] = [picture(this.#svg, ""), this.#name];
    await image.decode();
    const { naturalWidth, naturalHeight } = image;
    const zoom = Math.min(PNG_ZOOM, Math.sqrt(MOST_PIXELS / (naturalWidth * naturalHeight)));
    const canvas = new OffscreenCanvas(naturalWidth * zoom, naturalHeight * zoom);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    download(`${name}.png`, await canvas.convertToBlob());
  }
}
