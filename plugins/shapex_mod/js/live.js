// The engine of an author's live mod: `shapex serve --websocket` answers, and nothing is cached.

/* global ShapexClient, ShapexError -- the bridge's client.js, which the builder puts in front */

import { DATA } from "./data";
import { game, messageOf } from "./game.js";
import { install } from "./mod.js";

/** @import { Design, Engine, Outcome, Request } from "./data" */

const RETRY_MILLISECONDS = 1000;
const PATIENCE_MILLISECONDS = 3000;
const UNREACHABLE = "cannot reach 'shapex serve --websocket'; is it running, with the same token?";

/** @typedef {{ request: Request, settle: (outcome: Outcome) => void }} Order */

/** One design's connection. The server has a thread for each, so no design holds up another. */
class Line {
  #epoch = 0;
  /** @type {ShapexClient | null} */
  #client = null;
  #isDown = false;
  #isBusy = false;
  /** @type {Order[]} */
  #orders = [];
  /** @type {Set<string>} Asking these again would tie up another of the server's threads. */
  #endless = new Set();
  #title;

  /** @param {string} title */
  constructor(title) {
    this.#title = title;
  }

  /** A server that has hung up may come back with other code. */
  get epoch() {
    if (this.#client?.closed) this.#lose();
    return this.#epoch;
  }

  /** @param {Order} order */
  async take(order) {
    this.#orders.push(order);
    if (this.#isBusy) return;
    this.#isBusy = true;
    // One at a time, so that it is clear which request the server is stuck on.
    for (let next; (next = this.#orders.shift()); ) {
      const outcome = await this.#ask(next.request);
      if (outcome) next.settle(outcome);
    }
    this.#isBusy = false;
  }

  /**
   * @param {Request} request
   * @returns {Promise<Outcome | null>} null if the epoch has ended, so that it is asked again
   */
  async #ask(request) {
    const client = this.#client ?? (await this.#connect());
    if (!client) return { fault: UNREACHABLE };
    const key = JSON.stringify(request);
    const overdue = { fault: `${this.#title} ran too long; mend it, and restart the server` };
    if (this.#endless.has(key)) return overdue;
    const timer = setTimeout(() => {
      this.#endless.add(key);
      this.#client = null;
      client.close();
    }, PATIENCE_MILLISECONDS);
    try {
      return await client.call("run", request);
    } catch (error) {
      if (error instanceof ShapexError) return { fault: messageOf(error) };
      if (this.#endless.has(key)) {
        await this.#connect(); // Its end will tell of a restart.
        return overdue;
      }
      this.#lose();
      return null;
    } finally {
      clearTimeout(timer);
    }
  }

  async #connect() {
    if (this.#isDown) return null;
    try {
      this.#client = await ShapexClient.connect(DATA.address);
    } catch {
      this.#isDown = true;
      setTimeout(() => {
        this.#isDown = false;
        this.#lose();
      }, RETRY_MILLISECONDS);
    }
    return this.#client;
  }

  #lose() {
    this.#client = null;
    this.#orders = [];
    this.#endless.clear();
    this.#epoch++;
  }
}

/** @implements {Engine} */
class LiveEngine {
  isFixed = false;
  #lines = new Map(DATA.buildings.map((design) => [design, new Line(design.title)]));

  async start() {}

  /** @param {Design} design */
  epoch(design) {
    return this.#lines.get(design)?.epoch ?? 0;
  }

  /** @type {Engine["run"]} */
  run(design, request, settle) {
    this.#lines.get(design)?.take({ request, settle });
    return true;
  }
}

export class Mod extends game.Mod {
  init() {
    return install(this, new LiveEngine());
  }
}
