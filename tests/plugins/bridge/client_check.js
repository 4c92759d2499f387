// Drives the client against real servers: node client_check.js CLIENT_JS ADDRESS COMMAND...
const assert = require("assert");

const [clientPath, address, command, ...args] = process.argv.slice(2);
const { ShapexClient } = require(clientPath);
const mirror = (client, code) => client.call("apply", { machine: "mirror", operands: [code] });

async function exercise(client) {
  const answers = await Promise.all([mirror(client, "CrRg----"), mirror(client, null)]);
  assert.deepStrictEqual(answers, [{ outputs: ["----RgCr"] }, { outputs: [null] }]);
  const failing = client.call("run", { program: "\nr1 = miror r1" });
  await assert.rejects(failing, { name: "ShapexError", code: -32000, line: 2 });
}

async function main() {
  const huge = "x".repeat(2 ** 20);

  const child = ShapexClient.spawn(command, args);
  await assert.rejects(mirror(child, huge), { code: -32600 });
  await exercise(child);
  child.close();
  await assert.rejects(mirror(child, null), /closed/);
  await assert.rejects(ShapexClient.spawn(`${command}-missing`).call("machines"));

  await assert.rejects(ShapexClient.connect(`${address}x`), /token/);
  const socket = await ShapexClient.connect(address);
  await exercise(socket);
  await assert.rejects(mirror(socket, huge), /closed/);
  assert.ok(socket.closed);
  console.log("done");
}

main();
