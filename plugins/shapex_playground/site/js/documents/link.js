// A link holds a document's work after "#work=", as deflated JSON in URL-safe base64.
// Browsers send no fragment to a server.

import { bytesOf } from "../dom.js";
import { VERSION, readWork } from "./work.js";

/** @import { Doc } from "./shelf.js" */
/** @import { Work } from "./work.js" */

const PREFIX = "#work=";
const MOST_BYTES = 1 << 20;

/** @param {string} fragment */
export function isLink(fragment) {
  return fragment.startsWith(PREFIX);
}

/**
 * The fragment for a document, with the Python that it depends on.
 * @param {Doc} doc
 * @param {Doc} [inUse]
 */
export async function writeLink({ view, name, fields }, inUse) {
  const python = inUse && { ...inUse.fields, plugin: inUse.ran };
  const text = JSON.stringify({ version: VERSION, view, name, ...python, ...fields });
  const plain = new TextEncoder().encode(text);
  if (plain.length > MOST_BYTES) throw new Error("it is over 1 MB");
  const packed = await pipe(plain, new CompressionStream("deflate"));
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} fragment
 * @returns {Promise<Partial<Work>>}
 */
export async function readLink(fragment) {
  let plain;
  try {
    // Chat programs take a sentence's last mark for a part of the link.
    const base64 = fragment.slice(PREFIX.length).replace(/[.,;:!?)]+$/, "");
    const packed = bytesOf(base64.replaceAll("-", "+").replaceAll("_", "/"));
    plain = await pipe(packed, new DecompressionStream("deflate"));
  } catch (error) {
    throw error instanceof RangeError ? error : new Error("it is cut short or damaged");
  }
  return readWork(JSON.parse(new TextDecoder().decode(plain)));
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {CompressionStream | DecompressionStream} codec
 */
async function pipe(bytes, codec) {
  const reader = new Blob([bytes]).stream().pipeThrough(codec).getReader();
  const chunks = [];
  for (let size = 0, next; !(next = await reader.read()).done; chunks.push(next.value)) {
    if ((size += next.value.length) > MOST_BYTES) throw new RangeError("it holds over 1 MB");
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
