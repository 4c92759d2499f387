// Shares the page's calls between two interpreters, so that a long search never holds up a picture.
// A call carries all that it needs, which lets any interpreter be ended and replaced at any time.

import { messageOf } from "./dom.js";
import { Interpreter, Refusal } from "./interpreter.js";

/** @import { Contents, Methods } from "./types.js" */

/**
 * @typedef {object} Options
 * @property {string} [plugin] Python whose machines take part.
 * @property {string} [topic] A newer call on the same topic makes this one pointless.
 * @property {string} [doing] What the status line says meanwhile.
 * @property {boolean} [long] Long calls take turns, to leave an interpreter free.
 *
 * @typedef {Options & { method: string, params: object, superseded?: boolean,
 *   resolve: (result: any) => void, reject: (error: Error) => void }} Job
 * @typedef {{ interpreter: Interpreter, ready: boolean, job?: Job }} Seat
 */

const SEATS = 2;
// Replacing an interpreter takes seconds too, so a pointless call gets this long to finish.
const GRACE_MS = 3000;

export class Stopped extends Error {}
export class Superseded extends Error {}

export class Python {
  /** The share of the download that has arrived. */
  downloaded = 0;
  /** Why Python could not start, if so. */
  failure = "";
  onchange = () => {};
  #contents;
  /** @type {Seat[]} */ #seats = [];
  /** @type {Job[]} */ #queue = [];

  /** @param {Contents} contents */
  constructor(contents) {
    this.#contents = contents;
    this.#advance();
  }

  get ready() {
    return this.#seats.some((seat) => seat.ready);
  }

  /** What is being done or waited for, if anything. */
  get doing() {
    const jobs = [...this.#seats.flatMap((seat) => seat.job ?? []), ...this.#queue];
    return jobs.length ? (jobs.find((job) => job.doing)?.doing ?? "Working") : "";
  }

  /**
   * @template {keyof Methods} Name
   * @param {Name} method
   * @param {object} params
   * @param {Options} [options]
   * @returns {Promise<Methods[Name]>}
   */
  call(method, params, options = {}) {
    if (options.topic) this.cancel(options.topic);
    return new Promise((resolve, reject) => {
      this.#queue.push({ ...options, method, params, resolve, reject });
      this.#advance();
    });
  }

  /** @param {string} topic */
  cancel(topic) {
    for (const job of this.#queue) if (job.topic === topic) job.reject(new Superseded());
    this.#queue = this.#queue.filter((job) => job.topic !== topic);
    for (const seat of this.#seats) {
      const job = seat.job;
      if (job?.topic !== topic || job.superseded) continue;
      job.superseded = true;
      job.reject(new Superseded());
      setTimeout(() => seat.job === job && this.#vacate(seat, new Superseded()), GRACE_MS);
    }
  }

  stop() {
    for (const job of this.#queue.splice(0)) job.reject(new Stopped());
    for (const seat of this.#seats.filter((each) => each.job)) this.#vacate(seat, new Stopped());
    this.onchange();
  }

  retry() {
    this.failure = "";
    this.#advance();
  }

  #advance() {
    // One starts at a time, so that the second finds the first one's downloads in the cache.
    const allReady = this.#seats.every((seat) => seat.ready);
    if (this.#seats.length < SEATS && allReady && !this.failure) this.#start();
    for (const job of [...this.#queue].sort((a, b) => Number(!!a.long) - Number(!!b.long))) {
      const idle = this.#seats.filter((seat) => seat.ready && !seat.job);
      // Searches keep to the oldest interpreter, where the solver has built its tables.
      const seat = job.long ? !this.#seats.some((each) => each.job?.long) && idle[0] : idle.at(-1);
      if (seat) this.#run(seat, job);
    }
    this.onchange();
  }

  async #start() {
    /** @type {Seat} */
    const seat = { interpreter: new Interpreter(), ready: false };
    this.#seats.push(seat);
    try {
      await seat.interpreter.start(this.#contents, (share) => {
        this.downloaded = Math.max(this.downloaded, share);
        this.onchange();
      });
      seat.ready = true;
      this.#advance();
    } catch (error) {
      this.failure = messageOf(error);
      this.#vacate(seat, new Stopped());
    }
  }

  /**
   * @param {Seat} seat
   * @param {Job} job
   */
  async #run(seat, job) {
    this.#queue.splice(this.#queue.indexOf(job), 1);
    seat.job = job;
    try {
      job.resolve(await seat.interpreter.call(job.method, job.params, job.plugin ?? ""));
    } catch (error) {
      if (!(error instanceof Refusal)) {
        return this.#vacate(seat, new Error(`Python gave out (${messageOf(error)})`));
      }
      job.reject(error);
    }
    seat.job = undefined;
    this.#advance();
  }

  /**
   * @param {Seat} seat
   * @param {Error} reason
   */
  #vacate(seat, reason) {
    seat.interpreter.end();
    seat.job?.reject(reason);
    seat.job = undefined;
    this.#seats = this.#seats.filter((each) => each !== seat);
    this.failure = this.ready ? "" : this.failure;
    if (seat.ready) this.#advance();
    else this.onchange();
  }
}
