// Documents as files. A program and a machine are plain text, as the commands read them. A factory
// is its work as JSON, and so is each item of the list that "Download all" writes.

import { download } from "../dom.js";
import { draftsIn } from "./arrival.js";
import { titleOf } from "./store.js";
import { BLANK, VERSION, readWork } from "./work.js";

/** @import { Doc } from "./shelf.js" */
/** @import { Draft } from "./store.js" */

const MOST_BYTES = 20 << 20;
// A readable program can name its rules, and one in the judge format cannot.
const NEEDS_NO_RULES_LINE = /^\s*(\d|rules\s+[^\s=])/i;

/** @param {Doc} doc */
const workOf = ({ view, name, fields }) => ({ version: VERSION, view, name, ...fields });

/** @param {Doc} doc */
export function downloadDocument(doc) {
  const { program = "", programRules, plugin = "" } = doc.fields;
  const stem = titleOf(doc).replace(/[^\p{L}\p{N}-]+/gu, "_").replace(/^_|_$/g, "") || doc.view;
  if (doc.view === "factory") return download(`${stem}.json`, JSON.stringify(workOf(doc), null, 1));
  if (doc.view === "machine") return download(`${stem}.py`, plugin);
  const isWhole =
    programRules === BLANK.program.programRules ||
    NEEDS_NO_RULES_LINE.test(program.replace(/#.*/g, ""));
  download(`${stem}.txt`, isWhole ? program : `rules ${programRules}\n${program}`);
}

/** @param {Doc[]} docs */
export function downloadAll(docs) {
  download("shapex-documents.json", JSON.stringify(docs.map(workOf), null, 1));
}

/**
 * @param {File} file
 * @returns {Promise<Draft[]>}
 */
export async function readFile(file) {
  if (file.size > MOST_BYTES) throw new Error("it is over 20 MB");
  const text = await textOf(file);
  if (/[\0\ufffd]/.test(text)) throw new Error("it is not text in UTF-8 (save it as that)");
  const name = file.name.replace(/(\.(py|txt))+$/i, "");
  if (/\.py(\.txt)?$/i.test(file.name)) return [{ view: "machine", name, fields: { plugin: text } }];
  if (!/\.json$/i.test(file.name)) return [{ view: "program", name, fields: { program: text } }];
  const drafts = [JSON.parse(text)].flat().flatMap((each) => draftsIn(readWork(each), "Uploaded"));
  if (!drafts.length) throw new Error("it holds no document");
  return drafts;
}

/**
 * Unlike `file.text()`, a reader heeds the byte order mark of UTF-16.
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}
