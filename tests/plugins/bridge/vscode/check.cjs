// Drives a real server with vscode-jsonrpc, unchanged: node check.cjs COMMAND...
const assert = require("node:assert");
const { spawn } = require("node:child_process");
const rpc = require("vscode-jsonrpc/node");

async function main() {
  const [command, ...args] = process.argv.slice(2);
  const server = spawn(command, args, { stdio: ["pipe", "pipe", "ignore"] });
  const connection = rpc.createMessageConnection(
    new rpc.StreamMessageReader(server.stdout),
    new rpc.StreamMessageWriter(server.stdin),
  );
  connection.listen();

  await connection.sendNotification("machines");
  const answers = await Promise.all([
    connection.sendRequest("apply", { machine: "mirror", operands: ["CrRg----"] }),
    connection.sendRequest("apply", "rotate", ["Cu------", 1]),
    connection.sendRequest("apply", "unruly", ["caf\u00e9\n\u{1F600}"]),
  ]);
  const outputs = ["----RgCr", "--Cu----", "caf\u00e9\n\u{1F600}"];
  assert.deepStrictEqual(
    answers,
    outputs.map((output) => ({ outputs: [output] })),
  );
  assert.ok("version" in Object(await connection.sendRequest("describe")));
  await assert.rejects(connection.sendRequest("run", "\nr1 = miror r1"), {
    code: -32000,
    data: { line: 2 },
  });
  connection.end();
  console.log("done");
}

main();
