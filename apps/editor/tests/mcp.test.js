// `troupe mcp`, through the protocol's official client.

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { handwritten, Project, scenePath, troupe } from "./troupe.js";

const walker = `function on_start() print("walking") end
function on_update(dt)
  local x, y = Transform2D.get_position(nil)
  Transform2D.set_position(nil, x + Input.vector("move"), y)
  assert(x < 20, "too far")
end`;

async function connect(t, project) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: troupe, args: ["mcp", project.root] }));
  t.after(() => client.close());

  async function use(name, given = {}) {
    const { content, isError } = await client.callTool({ name, arguments: given });
    if (isError) {
      throw new Error(content[0].text);
    }
    return content[0].type === "text" ? JSON.parse(content[0].text) : content[0];
  }
  return { client, use };
}

test("A client can look at a world, change it, play it and go back", async (t) => {
  const project = new Project({ "scripts/walker.lua": walker });
  const { client, use } = await connect(t, project);
  const xOf = async (entity) => (await use("inspect", { entity })).world_position[0];

  const { tools } = await client.listTools();
  assert.deepEqual(tools.find(({ name }) => name === "patch").inputSchema.required, [
    "entity",
    "fields",
  ]);
  assert.ok((await use("components")).some(({ name }) => name === "Sprite"));
  assert.ok((await use("services")).some((line) => line.startsWith("Tags.add(entity, name): ")));

  const found = await use("query", { with: ["Sprite"], limit: 1 });
  assert.deepEqual([found.total, found.entities[0].components.Sprite.color], [2, [1, 0, 0, 1]]);

  const LuaScript = { module: "script://scripts/walker.lua" };
  await use("patch", { entity: "Crate", fields: { components: { LuaScript } } });
  const { id } = await use("spawn", { definition: { prefab: "prefab://lamp" }, parent: "crate" });
  await use("call_service", { name: "Tags.add", arguments: [id, "carried"] });
  assert.deepEqual(
    (await use("query", { tag: "carried" })).entities.map((each) => each.id),
    [id],
  );

  await use("checkpoint", { name: "start" });
  await use("input", { down: ["key:d"] });
  assert.equal((await use("step", { frames: 5 })).frame, 5);
  assert.equal(await xOf(id), 5);

  await use("destroy", { entity: id });
  await use("restore", { name: "start" });
  assert.equal(await xOf(id), 0);

  await use("input", { down: ["key:d"] });
  assert.equal((await use("step", { frames: 30 })).failures, 1);
  const [printed, failed] = (await use("logs")).entries;
  assert.equal(printed.text, "walking");
  assert.deepEqual([failed.level, failed.file, failed.line], ["error", "scripts/walker.lua", 5]);

  const { mimeType, data } = await use("screenshot", { width: 320, height: 200 });
  const png = Buffer.from(data, "base64");
  assert.deepEqual([mimeType, png.readUInt32BE(16), png.readUInt32BE(20)], ["image/png", 320, 200]);
  assert.equal(png.subarray(-8, -4).toString(), "IEND");
  assert.equal(project.read(), handwritten);
});

test("A refusal says why, and the world goes on", async (t) => {
  const project = new Project();
  const { client, use } = await connect(t, project);

  await assert.rejects(use("inspect", { entity: "crat" }), /did you mean "crate"/);
  await assert.rejects(use("step", { frame: 1 }), /did you mean "frames"/);
  await assert.rejects(use("input", { down: ["key:spase"] }), /key:space/);
  await assert.rejects(use("screenshot", { width: 1e6 }), /from 1 to 4096/);
  await assert.rejects(use("restore"), /no checkpoint/);
  await assert.rejects(client.callTool({ name: "shell" }), /no tool/);

  const half = { name: "Half", components: { Sprite: { flip_x: true }, Transform3D: {} } };
  const before = await use("inspect", { entity: "crate" });
  await assert.rejects(use("patch", { entity: "crate", fields: half }), /mixed transform/);
  assert.deepEqual(await use("inspect", { entity: "crate" }), before);

  project.write(scenePath, "{");
  await assert.rejects(use("restart"), /main.scene.json:1/);
  assert.equal((await use("step")).entities, 4);

  project.write(scenePath, { entities: [{ id: "only" }] });
  assert.equal((await use("restart")).entities, 1);
});

test("Nothing but replies reaches standard output, whatever comes in", () => {
  const project = new Project({
    "troupe.project.json": { scripting: { entry: "script://noisy.c" } },
    "noisy.c": '#include <unistd.h>\nvoid on_start(void) { (void)!write(1, "raw\\n", 4); }\n',
  });
  const ping = '{"jsonrpc": "2.0", "id": 1, "method": "ping"}';
  const input = ["not JSON", "", `${ping}\r`, `"${"x".repeat(9e6)}"`, ping].join("\n");

  const { status, stdout, stderr } = spawnSync(troupe, ["mcp", project.root], {
    input,
    encoding: "utf8",
  });
  const replies = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

  assert.equal(status, 0);
  assert.deepEqual(
    replies.map(({ error }) => error?.code),
    [-32700, undefined, -32700, undefined],
  );
  assert.match(stderr, /raw/);
});
