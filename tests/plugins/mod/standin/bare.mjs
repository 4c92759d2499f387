// node bare.mjs FOLDER CODE: starts the Pyodide in FOLDER, and runs CODE in that folder.

import { createRequire } from "node:module";
import { join } from "node:path";

const [folder, code] = process.argv.slice(2);
const require = createRequire(import.meta.url);
require(join(folder, "pyodide.asm.js"));
const pyodide = await require(join(folder, "pyodide.js")).loadPyodide({ indexURL: folder });
const { FS } = pyodide;
FS.mkdir("/shared");
FS.mount(FS.filesystems.NODEFS, { root: folder }, "/shared");
FS.chdir("/shared");
try {
  pyodide.runPython(code);
} catch (error) {
  console.error(Object(error).message); // Left alone, Node would print all of Pyodide's source.
  process.exitCode = 1;
}
