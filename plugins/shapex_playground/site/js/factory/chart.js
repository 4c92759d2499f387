// The flow chart: showing it and saving it.

import { byId, download, messageOf, picture } from "../dom.js";
import { warn } from "../status.js";
import { Frame } from "./frame.js";

// Phones refuse a larger canvas.
const MOST_PIXELS = 16_000_000;
const PNG_ZOOM = 2;

export class Chart extends Frame {
  /** @param {(action: () => void) => void} whenPlanned Holds an action back while the chart is stale. */
  constructor(whenPlanned) {
    super("chart");
    byId("chart-svg").onclick = () => whenPlanned(() => this.save());
    const savePng = () => {
      this.#savePng().catch((error) => warn("The chart cannot be a PNG", messageOf(error)));
    };
    byId("chart-png").onclick = () => whenPlanned(savePng);
  }

  /**
   * @param {string | null} svg
   * @param {string} goal
   */
  showFactory(svg, goal = "") {
    byId("chart").hidden = byId("chart-tools").hidden = !svg;
    const alt = `The factory for ${goal}. The recipe below makes the same shape.`;
    if (svg) this.show(svg, `factory-${goal}`, alt);
  }

  async #savePng() {
    const [image, name] = [picture(this.svg, ""), this.name];
    await image.decode();
    const { naturalWidth, naturalHeight } = image;
    const zoom = Math.min(PNG_ZOOM, Math.sqrt(MOST_PIXELS / (naturalWidth * naturalHeight)));
    const canvas = new OffscreenCanvas(naturalWidth * zoom, naturalHeight * zoom);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    download(`${name}.png`, await canvas.convertToBlob());
  }
}
