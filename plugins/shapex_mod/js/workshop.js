// Gets the answers for all the buildings of one design.

import { DATA } from "./data";
import { itemOf } from "./items.js";

/** @import { Design, Engine, Game, Outcome, Port, Request, Value } from "./data" */

const MOST_ANSWERS = 4096;

/** One run. It has `outputs` or a `fault` once it is settled. */
export class Job {
  /** @type {Value[] | null} */
  outputs = null;
  /** @type {object | null} */
  state = null;
  /** @type {string | null} */
  fault = null;

  /** @param {number} epoch */
  constructor(epoch) {
    this.epoch = epoch;
  }
}

export class Workshop {
  /** @type {Map<string, Job>} */
  #answers = new Map();
  #engine;

  /**
   * @param {Design} design
   * @param {Engine} engine
   */
  constructor(design, engine) {
    this.design = design;
    this.#engine = engine;
  }

  /**
   * Start a run, or find a finished one. Null means "ask again later".
   * @param {Game} root
   * @param {Value[]} operands those of the inputs, then those of the settings
   * @param {object | null} state
   */
  order(root, operands, state) {
    if (!this.design.isRepeatable || !this.#engine.isFixed) return this.#run(root, operands, state);
    const key = JSON.stringify(operands);
    const job = this.#answers.get(key) ?? this.#run(root, operands, null);
    if (job) {
      // A Map keeps its order, so the first key is the one that was used longest ago.
      this.#answers.delete(key);
      this.#answers.set(key, job);
      const [oldest] = this.#answers.size > MOST_ANSWERS ? this.#answers.keys() : [];
      if (oldest) this.#answers.delete(oldest);
    }
    return job;
  }

  /** @param {Job} job */
  isStale(job) {
    return job.epoch !== this.#engine.epoch(this.design);
  }

  /** Let what has failed be tried again. */
  forget() {
    this.#answers.clear();
  }

  /**
   * Why Python cannot read these settings, or null if it can or is not there to ask.
   * @param {Value[]} values
   * @returns {Promise<string | null>}
   */
  objectionTo(values) {
    const request = requestFor("", this.design.settings, values, null);
    return new Promise((resolve) => {
      /** @param {Outcome} outcome */
      const settle = (outcome) =>
        resolve("fault" in outcome ? (/^registers, r\d+: (.*)/s.exec(outcome.fault)?.[1] ?? null) : null);
      if (!this.#engine.run(this.design, request, settle, Infinity)) resolve(null);
    });
  }

  /**
   * @param {Game} root
   * @param {Value[]} operands
   * @param {object | null} state
   */
  #run(root, operands, state) {
    const { design } = this;
    const request = requestFor(design.program, [...design.inputs, ...design.settings], operands, state);
    const job = new Job(this.#engine.epoch(design));
    /** @param {Outcome} outcome */
    const settle = (outcome) => this.#settle(root, job, outcome);
    return this.#engine.run(design, request, settle, root.time.now()) ? job : null;
  }

  /**
   * @param {Game} root
   * @param {Job} job
   * @param {Outcome} outcome
   */
  #settle(root, job, outcome) {
    if ("fault" in outcome) {
      // A player knows of no registers, nor that a lone machine is a program's first line.
      const place = this.design.isMachine ? /^(line 1|registers, r\d+): / : /^registers, /;
      job.fault = outcome.fault.replace(place, "");
      return;
    }
    const { registers, types } = outcome;
    for (const { register, type } of this.design.outputs) {
      const code = registers[register];
      if (code !== undefined && !(types[register] === type && itemOf(root, type, code))) {
        job.fault = `it made ${code}, which is no ${type} that this mod knows (build the mod again)`;
        return;
      }
    }
    job.outputs = this.design.outputs.map(({ register }) => registers[register] ?? null);
    job.state = outcome.state ?? null;
  }
}

/**
 * @param {string} program
 * @param {Port[]} ports
 * @param {Value[]} values
 * @param {object | null} state
 * @returns {Request}
 */
function requestFor(program, ports, values, state) {
  const entries = ports.map(({ register, type }, at) => [register, { type, value: values[at] }]);
  return { rules: DATA.rules, program, registers: Object.fromEntries(entries), state };
}
