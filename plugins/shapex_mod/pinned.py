"""The Pyodide that mods and the playground run on."""

from shapex_mod.npm import NpmPackage

# Later versions are not known to run in Chromium 96, which the game ships in.
PYODIDE = NpmPackage(
    "pyodide",
    "0.23.4",
    {
        "pyodide.js": "88aa4012fedc92b8e553f215e04a13a3d9fd2aed24af73352aa12aaabc5b2106",
        "pyodide.asm.js": "8d2329a95b0ed8875957b053131133226ae5ebced8f031d7405d4d456e95e820",
        "pyodide.asm.wasm": "7e6051f2714a7ca60d09f474a0693341653ddf01e3ed46b2f305e4c2ee91b90e",
        "python_stdlib.zip": "1f668216646b83f5f669d7864beb8dbd3b97334f77fc0f9e83fad58e2f3d241a",
        "repodata.json": "a58a73434347136eb94cba00688acd506fcbcd386c0202c35a090da070aef929",
    },
)
PYTHON = 3, 11
