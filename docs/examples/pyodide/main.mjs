// shapex-vm inside a JavaScript process, with synchronous calls: node main.mjs FOLDER_OF_WHEELS

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();

// All three wheels are pure Python, so unpacking them is installing them.
const folder = process.argv[2];
const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
for (const name of readdirSync(folder).filter((name) => name.endsWith(".whl"))) {
  pyodide.unpackArchive(new Uint8Array(readFileSync(join(folder, name))), "wheel", { extractDir });
}

pyodide.FS.writeFile("mirror.py", readFileSync(new URL("../mirror.py", import.meta.url), "utf8"));
const handle = pyodide.runPython(`
from shapex_bridge import Bridge
from shapex_core import Registry

Bridge(Registry.discover(["mirror.py"])).handle
`);

function call(method, params) {
  const answer = JSON.parse(handle(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })));
  if (answer.error) throw new Error(answer.error.message);
  return answer.result;
}

console.log(call("apply", { machine: "mirror", operands: ["CrRg----"] }).outputs[0]);
console.log(call("solve", { target: "----RgCr", sources: ["CrRg----"] }).program);
