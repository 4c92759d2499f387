// The engine of a finished mod: Python runs in the game's own page, and answers at once.

import { game, messageOf } from "./game.js";
import { startInterpreter } from "./interpreter.js";
import { install } from "./mod.js";

/** @import { Design, Engine, Outcome, Request } from "./data" */
/** @import { Interpreter } from "./interpreter.js" */

const RUN_LIMIT = { polls: 20_000, milliseconds: 2000 };
const START_MILLISECONDS = 60_000;
// After a slow run its design rests, so that the game has most of the time to itself.
const SLOW_SECONDS = 0.05;
const REST_FACTOR = 4;

/** @implements {Engine} */
class EmbeddedEngine {
  isFixed = true;
  /** @type {Interpreter | null} */
  #python = null;
  /** @type {string | null} */
  #failure = null;
  /** @type {Map<Design, { from: number, until: number }>} In the game's seconds. */
  #rests = new Map();

  async start() {
    this.#python = null;
    let timer;
    const overdue = new Promise((_, reject) => {
      timer = setTimeout(reject, START_MILLISECONDS, new Error("it took too long"));
    });
    try {
      this.#python = await Promise.race([startInterpreter(), overdue]);
    } catch (error) {
      console.error(error);
      this.#failure = `Python did not start: ${lastLineOf(error)}`;
    } finally {
      clearTimeout(timer);
    }
  }

  epoch() {
    return 0;
  }

  /** @type {Engine["run"]} */
  run(design, request, settle, now) {
    if (this.#failure) {
      settle({ fault: this.#failure });
      return true;
    }
    const rest = this.#rests.get(design);
    if (!this.#python || (rest && rest.from <= now && now < rest.until)) return false;
    const begun = performance.now();
    settle(this.#call(this.#python, design, request));
    const seconds = (performance.now() - begun) / 1000;
    if (seconds > SLOW_SECONDS) {
      this.#rests.set(design, { from: now, until: now + REST_FACTOR * seconds });
    }
    return true;
  }

  /**
   * @param {Interpreter} python
   * @param {Design} design
   * @param {Request} params
   * @returns {Outcome}
   */
  #call({ handle, watchdog }, design, params) {
    const message = JSON.stringify({ jsonrpc: "2.0", id: 0, method: "run", params });
    /** @type {Outcome} */
    let outcome;
    try {
      const { result, error } = JSON.parse(watchdog.guard(RUN_LIMIT, () => handle(message)));
      outcome = error ? { fault: error.message } : result;
    } catch (error) {
      // After anything but an exception of Python's own, the interpreter is beyond use.
      if (Object(error).name !== "PythonError") this.start();
      outcome = { fault: `${design.title} brought Python down: ${lastLineOf(error)}` };
    }
    return watchdog.hasBarked ? { fault: `${design.title} ran too long, and was stopped` } : outcome;
  }
}

/**
 * A traceback ends with its cause.
 * @param {unknown} error
 */
function lastLineOf(error) {
  return messageOf(error).trim().split("\n").pop();
}

export class Mod extends game.Mod {
  init() {
    return install(this, new EmbeddedEngine());
  }
}
