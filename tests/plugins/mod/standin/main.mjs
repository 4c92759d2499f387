// node main.mjs MOD.js...: loads mods as the game does, then obeys one JSON command a line.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { modInterface, registered, shapez, signals } from "./api.mjs";
import { World, codeOf } from "./world.mjs";

const printed = [];
const metadata = [];
let pythonCalls = 0;

function becomePage() {
  const fetch = () => Promise.reject(new Error("a mod must not use the network"));
  const page = { window: globalThis, self: globalThis, document: {}, location: "file:///game/" };
  Object.assign(globalThis, page, { shapez, fetch });
  console.log = console.warn = console.error = (line) => printed.push(String(line?.stack ?? line));
}

/** Whatever is handed to Python goes through this one import of the WebAssembly module. */
function countPythonCalls() {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (response, imports) => {
    const { env } = /** @type {any} */ (imports);
    const convert = env.js2python;
    env.js2python = Object.assign((value) => (pythonCalls++, convert(value)), convert);
    return instantiate(response, imports);
  };
}

async function load(path) {
  const [Mod, meta] = new Function(`${readFileSync(path, "utf8")}\nreturn [Mod, METADATA];`)();
  metadata.push(meta);
  await new Mod({ modInterface, signals }).init();
}

becomePage();
countPythonCalls();
for (const path of process.argv.slice(2)) await load(path);
let world = new World();

const shownDialog = () =>
  world.dialog && { ...world.dialog, buttonSignals: undefined };

/** game.py says what each does. */
const commands = {
  restart: (saved) => void (world = new World(saved)),
  save: () => world.save(),
  place: (code) => world.place(code),
  feed: (row, ...belts) => void (world.entities[row].belts = belts),
  block: (row) => void (world.entities[row].isBlocked = true),
  delivered: (row) => world.entities[row].delivered.map((items) => items.splice(0)),
  held: (row) => [...world.entities[row].components.ItemProcessor.inputSlots.values()].map(codeOf),
  notifications: () => world.notifications,
  printed: () => printed.splice(0),
  python_calls: () => pythonCalls,
  metadata: () => metadata,
  progress(level, upgrade) {
    world.hubGoals = { level, upgradeImprovements: { processors: upgrade } };
  },
  tick(count) {
    for (let done = 0; done < count; done++) world.tick();
  },
  async wait(milliseconds) {
    for (const end = Date.now() + milliseconds; Date.now() < end; await sleep(1)) world.tick();
  },
  make(code, ...inputs) {
    const row = world.place(code);
    commands.feed(row, ...inputs.map((input) => input && [input]));
    commands.tick(200);
    return commands.delivered(row).map((items) => items[0] ?? null);
  },
  clear(row) {
    for (const component of Object.values(world.entities[row].components)) component.clear?.();
  },
  copy(row) {
    const { components } = world.entities[row];
    const twin = world.place(components.StaticMapEntity.code);
    for (const [id, component] of Object.entries(components)) {
      component.copyAdditionalStateTo?.(world.entities[twin].components[id]);
    }
    return twin;
  },
  click(row) {
    world.dialog = null;
    world.camera.downPreHandler.dispatch(new shapez.Vector(0, row), "left");
    return shownDialog();
  },
  async confirm(...texts) {
    const { fields, buttonSignals } = world.dialog;
    world.dialog = null;
    texts.forEach((text, at) => (fields[at].value = text));
    buttonSignals.ok.dispatch();
    await sleep(0);
    return shownDialog();
  },
  catalogue() {
    const entries = [...registered.variants].map(([code, { meta, ...look }]) => {
      const facts = {
        icon: registered.sprites.get(`icons/${meta.id}`),
        width: meta.getDimensions().x,
        is_unlocked: meta.getIsUnlocked(world),
        statistics: meta.getAdditionalStatistics(world),
        row: registered.toolbar[meta.id],
      };
      return [code, { ...look, ...facts }];
    });
    return Object.fromEntries(entries);
  },
  mix(...letters) {
    const [first, second] = letters.map((letter) => shapez.enumShortcodeToColor[letter]);
    return shapez.enumColorToShortcode[shapez.enumColorMixingResults[first][second] ?? first];
  },
  outline(letter) {
    const corners = [];
    const idle = () => {};
    const lineTo = (x, y) => corners.push([x, y]);
    const context = { lineTo, beginPath: idle, closePath: idle, fill: idle, stroke: idle };
    registered.kinds.get(letter).draw({ context, quadrantSize: 10, layerScale: 1 });
    return corners;
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...values] = JSON.parse(line);
  let answer;
  try {
    answer = { result: (await commands[name](...values)) ?? null };
  } catch (error) {
    answer = { error: `${Object(error).stack}\n${printed.join("\n")}` };
  }
  process.stdout.write(`${JSON.stringify(answer)}\n`);
}
process.exit(); // A live mod's sockets would keep Node waiting.
