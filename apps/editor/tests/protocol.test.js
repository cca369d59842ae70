// The editor's server, with no page.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { build, edit, eventually, handwritten, Project, repository, scenePath } from "./troupe.js";

const setComponents = (entity, components) => [entity, { components }];

async function everything(call) {
  const inspected = [];
  for (const { id } of (await call("world.query", { limit: 10_000 })).entities) {
    inspected.push(await call("world.inspect", [id]));
  }
  return inspected;
}

test("Save writes only what was edited", async (t) => {
  const project = new Project();
  const { call } = await edit(t, project);

  await call("world.patch", setComponents("crate", { Transform2D: { rotation: 0.785 } }));
  await call("world.move", ["crate", [4.25, 0]]);
  assert.equal(project.read(), handwritten);

  await call("scene.save");
  assert.equal(
    project.read(),
    handwritten.replace('"position": [3, 0]', '"position": [4.25, 0], "rotation": 0.785'),
  );
});

test("A file keeps its byte-order mark, its encoding and its line ends", async (t) => {
  const saved = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  const project = new Project({ [scenePath]: saved(handwritten) });
  const { call } = await edit(t, project);

  await call("world.patch", ["crate", { name: "Kiste für Äpfel" }]);
  await call("scene.save");
  assert.deepEqual(
    fs.readFileSync(path.join(project.root, scenePath)),
    saved(handwritten.replace('"Crate"', '"Kiste für Äpfel"')),
  );
});

test("Any run of edits saves as what is shown, and undoes to the byte", async (t) => {
  const project = new Project();
  const { call } = await edit(t, project);

  let seed = 7;
  const pick = (choices) => choices[(seed = (seed * 48271) % 2147483647) % choices.length];
  let done = 0;

  for (let round = 0; round < 80; round++) {
    const ids = (await call("world.query")).entities.map(({ id }) => id);
    const [one, other] = [pick([...ids, "absent"]), pick([...ids, null])];
    const request = pick([
      ["world.spawn", [{ name: "Box", components: { Transform2D: {} } }, other]],
      ["world.spawn", [{ prefab: "prefab://lamp" }, other]],
      ["world.destroy", [one]],
      ["world.duplicate", [one]],
      ["world.reparent", [one, other]],
      ["scene.reorder", [one, other, pick([true, false])]],
      ["world.move", [one, [round, 1]]],
      ["world.patch", [one, { name: pick(["", "A"]), enabled: pick([true, false]), tags: ["t"] }]],
      ["world.patch", setComponents(one, { Sprite: pick([null, {}, { flip_x: true }]) })],
      ["world.patch", setComponents(one, { Transform3D: {} })],
      ["scene.revert", [one, "Transform2D.position"]],
    ]);

    const before = await everything(call);
    const refused = await call(...request).then(
      () => false,
      () => true,
    );
    if (refused) {
      assert.deepEqual(await everything(call), before, JSON.stringify(request));
    }
    done += refused ? 0 : 1;
  }
  assert.ok(done > 40, `only ${done} edits were accepted`);

  await call("scene.save");
  const { entities } = JSON.parse(
    project.run("run", ".", "--headless", "--frames", "0", "--dump", "-"),
  );
  const byId = (list) =>
    Object.fromEntries(list.map((each) => [each.id, [each.parent, each.components]]));
  assert.deepEqual(byId(await everything(call)), byId(entities));

  const edited = project.read();
  while ((await call("scene.undo")).undo !== null) {
    // Each call takes back one.
  }
  await call("scene.save");
  assert.equal(project.read(), handwritten);

  while ((await call("scene.redo")).redo !== null) {
    // And so forwards.
  }
  await call("scene.save");
  assert.equal(project.read(), edited);
});

test("An entity of a prefab is edited through overrides, which can be reverted", async (t) => {
  const project = new Project();
  const { call } = await edit(t, project);

  await call("world.patch", setComponents("lamp/post", { Sprite: { size: [1, 3] } }));
  assert.deepEqual((await call("world.inspect", ["lamp/post"])).origin, {
    placement: "lamp",
    prefab: "prefab://lamp",
    fields: { components: { Sprite: { size: [1, 3] } } },
  });

  await call("scene.revert", ["lamp/post", "Sprite.size"]);
  assert.deepEqual((await call("world.inspect", ["lamp/post"])).components.Sprite.size, [0.5, 2]);

  await call("world.destroy", ["lamp/post"]);
  await call("scene.save");
  assert.doesNotMatch(project.read(), /lamp/);
});

test("An edit writes nothing of a prefab that has changed on disk meanwhile", async (t) => {
  const project = new Project();
  const { call } = await edit(t, project);

  const Transform2D = { position: [9, 9] };
  project.write("prefabs/lamp.prefab.json", {
    entities: [{ id: "post", components: { Transform2D } }, { id: "sign" }],
  });
  await call("world.destroy", ["camera"]);
  await call("scene.save");
  assert.equal(project.read(), handwritten.replace(/ *{"id": "camera".*\n/, ""));
});

test("A placement goes with the entity that it was put under", async (t) => {
  const project = new Project();
  const { call } = await edit(t, project);

  await call("world.reparent", ["lamp/post", "crate"]);
  await call("world.destroy", ["crate"]);
  await call("scene.save");
  assert.doesNotMatch(project.read(), /lamp/);
});

test("An entity keeps its parent when the transform that names it is removed", async (t) => {
  const { call } = await edit(t, new Project());

  await call("world.reparent", ["crate", "lamp/post"]);
  await call("world.patch", setComponents("crate", { Transform2D: null }));
  const { parent, world_position } = await call("world.inspect", ["crate"]);
  assert.deepEqual([parent, world_position], ["lamp/post", [-3, 0, 0]]);
});

test("All the roots of a prefab are placed together, in one step", async (t) => {
  const at = (id, x) => ({ id, components: { Transform2D: { position: [x, 0] } } });
  const pair = { entities: [at("left", 1), at("right", 3)] };
  const { call } = await edit(t, new Project({ "prefabs/pair.prefab.json": pair }));
  const where = async (id) => {
    const { parent, world_position } = await call("world.inspect", [id]);
    return [parent, world_position];
  };

  // The file's own entities are nested, and a running world's are spawned.
  for (const method of ["play.stop", "play.pause"]) {
    await call(method);
    await call("world.spawn", [{ id: "pair", prefab: "prefab://pair" }, "lamp/post", [10, 5]]);
    assert.deepEqual(await where("pair/left"), ["lamp/post", [10, 5, 0]]);
    assert.deepEqual(await where("pair/right"), ["lamp/post", [12, 5, 0]]);
    await call("play.stop");
    assert.equal((await call("scene.undo")).modified, false);
  }
});

test("The tree has the file's order, whatever the edits and the components", async (t) => {
  const { call } = await edit(t, new Project());

  await call("world.spawn", [{ id: "another" }]);
  await call("world.patch", ["camera", { enabled: false }]);
  await call("world.destroy", ["crate"]);
  await call("scene.undo");
  assert.deepEqual(
    (await call("world.tree")).rows.map(({ id }) => id),
    ["camera", "crate", "lamp/post", "another"],
  );
});

test("An entity goes beside any sibling, however the file gives their parent", async (t) => {
  const flat = (id, parent) => ({ id, components: { Transform2D: { parent, position: [1, 0] } } });
  const nest = { ...flat("nest"), children: [flat("a"), { id: "lamp", prefab: "prefab://lamp" }] };
  const scene = { entities: [nest, flat("b", "nest"), flat("c")] };
  const { call } = await edit(t, new Project({ [scenePath]: scene }));

  const family = ["a", "lamp/post", "b", "c"];
  const children = async () =>
    (await call("world.tree", [["nest"]])).rows
      .filter((row) => row.depth === 1)
      .map(({ id }) => id);
  const positions = () =>
    Promise.all(family.map(async (id) => (await call("world.inspect", [id])).world_position));

  const before = await positions();
  await call("scene.reorder", ["c", "a"]);
  let expected = ["c", "a", "lamp/post", "b"];
  assert.deepEqual(await children(), expected);

  for (const one of family) {
    for (const [turn, other] of family.filter((id) => id !== one).entries()) {
      const after = turn % 2 === 0;
      await call("scene.reorder", [one, other, after]);

      expected = expected.filter((id) => id !== one);
      expected.splice(expected.indexOf(other) + Number(after), 0, one);
      assert.deepEqual(await children(), expected, `${one} beside ${other}`);
    }
  }
  assert.deepEqual(await positions(), before);

  await assert.rejects(call("scene.reorder", ["a", "lamp/bulb"]), /its place in its prefab/);
  await assert.rejects(call("scene.reorder", ["nest", "a"]));
  assert.deepEqual(await children(), expected);
});

test("A duplicate refers to what was copied with it, and otherwise as its original", async (t) => {
  const aim = { module: "script://scripts/aim.lua", properties: { at: "lamp/bulb", label: "eye" } };
  const scene = {
    entities: [
      { id: "outside", components: { Transform2D: {} } },
      {
        id: "rig",
        components: { Transform2D: {}, Camera2D: { target: "eye" }, Script: aim },
        children: [
          { id: "eye", components: { Camera2D: { target: "outside" }, LuaScript: aim } },
          { id: "lamp", prefab: "prefab://lamp", overrides: { "bulb.Camera2D.target": "rig" } },
        ],
      },
    ],
  };
  const schema = 'property_schema = {at = {type = "entity"}, label = {type = "string"}}';
  const project = new Project({ [scenePath]: scene, "scripts/aim.lua": schema });
  const { call } = await edit(t, project);
  const of = async (id) => (await call("world.inspect", [id])).components;

  assert.deepEqual(await call("world.duplicate", ["rig"]), { id: "rig-2" });
  assert.equal((await of("rig-2")).Camera2D.target, "eye-2");
  assert.equal((await of("eye-2")).Camera2D.target, "outside");
  assert.equal((await of("lamp-2/bulb")).Camera2D.target, "rig-2");
  assert.deepEqual((await of("rig-2")).Script[0].properties, { at: "lamp-2/bulb", label: "eye" });
  assert.deepEqual((await of("eye-2")).LuaScript.properties, { at: "lamp-2/bulb", label: "eye" });
  assert.equal((await of("rig")).Camera2D.target, "eye");

  assert.equal((await call("scene.undo")).modified, false);
});

test("Edits made together are one step, and all or none", async (t) => {
  const { call } = await edit(t, new Project());
  const before = await everything(call);
  const copyAndDelete = [
    ["world.duplicate", ["crate"]],
    { method: "world.destroy", params: ["camera"] },
  ];

  await assert.rejects(
    call("scene.edit", ["Tidy", ...copyAndDelete, ["world.destroy", ["ghost"]]]),
    /ghost/,
  );
  await assert.rejects(
    call("scene.edit", ["Tidy", ...copyAndDelete, ["scene.save"]]),
    /not an edit/,
  );
  assert.deepEqual(await everything(call), before);
  assert.equal((await call("status")).undo, null);

  assert.deepEqual(await call("scene.edit", ["Tidy", ...copyAndDelete]), [{ id: "crate-2" }, null]);
  assert.equal((await call("status")).undo, "Tidy");
  await call("scene.undo");
  assert.deepEqual(await everything(call), before);
});

test("A drag that was never finished does not look saved", async (t) => {
  const { call } = await edit(t, new Project());

  await call("world.move", ["lamp/post", [0, 4], true]);
  await call("world.move", ["lamp/bulb", [1, 1]]);
  assert.deepEqual((await call("world.inspect", ["lamp/bulb"])).world_position, [1, 1, 0]);

  await call("world.move", ["crate", [8, 8], true]);
  await call("scene.save");
  assert.deepEqual((await call("world.inspect", ["crate"])).world_position, [3, 0, 0]);
});

test("Unsaved edits outlast a crash during play", async (t) => {
  const project = new Project();
  const { call, stop } = await edit(t, project);

  await call("world.patch", ["crate", { name: "Mine" }]);
  await call("play.step");
  await call("play.stop");
  assert.deepEqual(fs.readdirSync(path.join(project.root, "scenes")), ["main.scene.json"]);

  await call("play.step");
  await stop("SIGKILL");
  assert.match(project.read(`${scenePath}.unsaved`), /Mine/);

  const [{ level, text }] = (await (await edit(t, project)).call("log.read")).entries;
  assert.deepEqual([level, text.split(" ")[0]], ["warning", `${scenePath}.unsaved`]);
});

test("Stop gives back the authored scene, whatever play did", async (t) => {
  const project = new Project({
    "scripts/wreck.lua": `function on_update()
      Transform2D.set_position(nil, Clock.frames(), 0)
      if Entity.exists("lamp/post") then Entity.destroy("lamp/post") end
    end`,
  });
  const { call } = await edit(t, project);
  await call(
    "world.patch",
    setComponents("crate", { Script: [{ module: "script://scripts/wreck.lua" }] }),
  );
  const authored = await everything(call);

  await call("play.step", [10]);
  await call("world.spawn");
  await call("Tags.add", ["camera", "seen"]);
  assert.deepEqual(await call("Transform2D.get_position", { entity: "crate" }), [10, 0]);
  await assert.rejects(call("scene.undo"), /stop play/);

  assert.deepEqual((await call("play.rewind", [4])).timeline, [0, 10]);
  assert.deepEqual(await call("Transform2D.get_position", ["crate"]), [4, 0]);
  await call("play.rewind", [0]);
  assert.equal(await call("Entity.exists", ["lamp/bulb"]), true);

  await call("play.stop");
  assert.deepEqual(await everything(call), authored);
  await assert.rejects(call("Tags.add", ["camera", "seen"]), /start play/);
});

test("A file that changed on disk is followed, and never overwritten", async (t) => {
  const project = new Project();
  const { call, stop } = await edit(t, project);
  const nameOfCrate = async () => (await call("world.inspect", ["crate"])).name;

  project.write(scenePath, handwritten.replace("Crate", "Theirs"));
  await eventually(async () => {
    await call("status");
    assert.equal(await nameOfCrate(), "Theirs");
  });

  await call("world.patch", ["crate", { name: "Mine" }]);
  project.write(scenePath, handwritten.replace("Crate", "Theirs again"));
  await assert.rejects(call("scene.save"), /changed on disk/);
  assert.equal((await call("status")).conflict, true);

  await call("scene.reload");
  assert.equal(await nameOfCrate(), "Theirs again");
  await call("scene.undo");

  assert.equal(await stop(), 0);
  assert.match(project.read(), /Theirs again/);
  assert.match(project.read(`${scenePath}.unsaved`), /Mine/);
});

test("A scene with errors opens, shows them, and does not play", async (t) => {
  const project = new Project({ [scenePath]: '{"entities": [\n{"id": "a"},\n{"id": "a"}]}' });
  const { call } = await edit(t, project);

  const [{ level, file, line }] = (await call("status")).problems;
  assert.deepEqual([level, file, line], ["error", scenePath, 3]);
  await assert.rejects(call("play.start"), /main.scene.json:3/);
  assert.equal((await call("status")).mode, "editing");
});

test("Files are read and written only inside the project", async (t) => {
  const outside = new Project({ "notes.txt": "private" });
  const project = new Project({ "notes.txt": "public", ".env.json": "{}" });
  fs.symlinkSync(outside.root, path.join(project.root, "linked"));
  fs.symlinkSync(".env.json", path.join(project.root, "alias.json"));
  const { call } = await edit(t, project);

  const away = `../${path.basename(outside.root)}`;
  for (const folder of [away, outside.root, "linked", `scenes/../${away}`]) {
    await assert.rejects(call("files.read", [`${folder}/notes.txt`]), /outside the project/);
    await assert.rejects(call("files.create", [`${folder}/new.lua`]), /outside the project/);
    await assert.rejects(call("scene.open", [`${folder}/${scenePath}`]), /outside the project/);
  }
  for (const hidden of [".env.json", "alias.json"]) {
    await assert.rejects(call("files.read", [hidden]), /hidden/);
  }
  assert.ok((await call("files.list")).files.every((file) => !file.path.startsWith("linked")));

  const { version } = await call("files.read", ["notes.txt"]);
  await call("files.write", ["notes.txt", "first", version]);
  await assert.rejects(call("files.write", ["notes.txt", "second", version]), /changed on disk/);
  await assert.rejects(call("files.create", [scenePath]), /already exists/);
  assert.equal(project.read("notes.txt"), "first");
});

test("A new script in any language runs, with its property", async (t) => {
  const { call } = await edit(t, new Project());
  const offered = (await call("files.list")).templates.map(({ extension }) => extension);
  assert.ok(offered.length >= 9);

  // Debian does not package these runtimes, so a build may lack their hosts.
  const hosts = { ".luau": "luau", ".js": "javascript", ".html": "javascript", ".cs": "csharp" };
  const isBuilt = (host) => fs.existsSync(path.join(build, `lib/troupe/${host}.so`));
  const extensions = offered.filter((name) => !(name in hosts) || isBuilt(hosts[name]));

  for (const extension of extensions) {
    const module = `script://scripts/Walker${extension}`;
    await call("files.create", [`scripts/Walker${extension}`]);
    assert.deepEqual(await call("files.examine", [module]), {
      schema: { speed: { type: "number", default: 1 } },
      problems: [],
    });

    const Script = [{ module, properties: { speed: 2.5 } }];
    await call("world.spawn", [{ id: extension, components: { Script } }]);
  }

  await call("play.step");
  assert.deepEqual(
    (await call("log.read")).entries.slice(1).map(({ text }) => text),
    extensions.map((extension) => `${extension} has started, at speed 2.5`),
  );
});

test("The reference lists every method as the server describes it", async (t) => {
  const { call } = await edit(t, new Project());
  const rows = (await call("rpc.discover")).methods
    .filter(({ name }) => /^([a-z]+\.|status)/.test(name))
    .map(({ name, help, parameters: { properties, required } }) => {
      const names = Object.keys(properties).map((key) =>
        required.includes(key) ? key : `${key}?`,
      );
      return `| \`${name}(${names.join(", ")})\` | ${help} |\n`;
    });

  const file = path.join(repository, "docs/remote.md");
  const page = fs.readFileSync(file, "utf8");
  const mark = "<!-- From here on, this page is generated. -->\n\n";
  const current = `${page.split(mark)[0]}${mark}| Method | What it does |\n| --- | --- |\n${rows.join("")}`;

  if (process.env.TROUPE_UPDATE_DOCS) {
    fs.writeFileSync(file, current);
  }
  assert.equal(fs.readFileSync(file, "utf8"), current, "run this test with TROUPE_UPDATE_DOCS=1");
});
