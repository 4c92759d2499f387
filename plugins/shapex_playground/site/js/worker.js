// Python, off the page's thread. The first message starts it, and each later one is a request.
// This is a classic script, so it cannot import the page's modules.

/** @type {any} */
const scope = globalThis;
const LIBRARY = "/python.zip";
const MOD_FILES = "/pyodide";
const plainFetch = scope.fetch.bind(scope);

/** @type {string} */ let site;
/** @type {string[]} */ let pyodideFiles;
/** @type {any} */ let pyodide;
/** @type {(request: string, plugin: string) => string} */ let handle;

/** @param {MessageEvent} event */
scope.onmessage = async ({ data }) => {
  try {
    scope.postMessage(await ("request" in data ? answer(data) : start(data)));
  } catch (error) {
    const lines = String(error instanceof Error ? error.message : error).trim().split("\n");
    scope.postMessage({ crash: lines.at(-1) });
  }
};

/** @param {{ site: string, contents: import("./types.js").Contents }} message */
async function start({ site: root, contents }) {
  site = root;
  pyodideFiles = contents.pyodide;
  const failed = watchDownloads(contents.downloads);
  const library = bytesOf("python.zip");
  scope.importScripts(`${site}pyodide/pyodide.js`);
  const mute = () => {};
  const loading = scope.loadPyodide({ indexURL: `${site}pyodide/`, stdout: mute, stderr: mute });
  const [loaded, packed] = await Promise.race([Promise.all([loading, library]), failed]);
  scope.fetch = plainFetch;
  pyodide = loaded;
  pyodide.FS.writeFile(LIBRARY, packed);
  pyodide.pyimport("sys").path.insert(0, LIBRARY);
  handle = pyodide.pyimport("shapex_playground.worker.session").Session("/work", MOD_FILES).handle;
  return {};
}

/** @param {{ request: string, plugin: string, needsPyodide: boolean }} message */
async function answer({ request, plugin, needsPyodide }) {
  if (needsPyodide) {
    pyodide.FS.mkdirTree(MOD_FILES);
    for (const name of pyodideFiles) {
      pyodide.FS.writeFile(`${MOD_FILES}/${name}`, await bytesOf(`pyodide/${name}`));
    }
  }
  return { answer: handle(request, plugin) };
}

/** @param {string} path */
async function bytesOf(path) {
  const response = await scope.fetch(site + path);
  if (!response.ok) throw new Error(`${path} could not be fetched (status ${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * Reports the progress of the large files. Pyodide's loader waits for ever if one of them fails,
 * so the promise is rejected then.
 * @param {Record<string, number>} sizes
 * @returns {Promise<never>}
 */
function watchDownloads(sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let arrived = 0;
  let told = 0;

  /**
   * @param {Promise<Response>} answered
   * @param {number} expected
   */
  async function count(answered, expected) {
    const response = await answered;
    if (!response.ok) throw new Error(`status ${response.status}`);
    const reader = response.clone().body?.getReader();
    for (let next; reader && !(next = await reader.read()).done; expected -= next.value.length) {
      arrived += next.value.length;
      const percent = Math.floor((100 * arrived) / total);
      if (percent > told) scope.postMessage({ downloaded: (told = percent) / 100 });
    }
    if (expected) throw new Error("it is not the file that this page was made with");
  }

  return new Promise((_, reject) => {
    scope.fetch = (/** @type {string | URL} */ url, /** @type {RequestInit} */ options) => {
      const answered = plainFetch(url, options);
      const path = String(url).slice(site.length);
      if (path in sizes) {
        count(answered, sizes[path]).catch((error) => {
          reject(new Error(`${path} could not be fetched (${error.message})`));
        });
      }
      return answered;
    };
  });
}
