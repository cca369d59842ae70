// The page, in real Chromium, against the real command. With TROUPE_SCREENSHOTS set to a folder, it
// leaves pictures there.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { build, edit, eventually, handwritten, Project, scenePath, serve } from "./troupe.js";

let browser;

before(async () => {
  const executablePath =
    process.env.TROUPE_CHROMIUM ??
    process.env.PATH.split(path.delimiter)
      .map((folder) => path.join(folder, "chromium"))
      .find((file) => fs.existsSync(file));
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});
after(() => browser.close());

/** Fails the test if the page throws, or asks anything of another address. */
async function open(t, url) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
  const faults = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) {
      faults.push(request.url());
    }
  });

  t.after(async () => {
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);

  const named = (role) => (name) => page.getByRole(role, { name, exact: true });
  const field = (label) => page.getByLabel(label, { exact: true });

  return {
    page,
    field,
    button: named("button"),
    row: named("treeitem"),
    tab: named("tab"),
    log: page.getByRole("log"),
    /** Keeps calls of a method from the server until the function that this gives is called. */
    async holdUp(method) {
      let release;
      const released = new Promise((resolve) => (release = resolve));
      await page.route("**/rpc", async (route) => {
        if (route.request().postDataJSON().method === method) {
          await released;
        }
        await route.continue();
      });
      return release;
    },
    async choose(menu, option) {
      await named("button")(menu).click();
      await named("option")(option).click();
    },
    async type(label, text) {
      await field(label).fill(text);
      await field(label).press("Enter");
    },
    shows: (label, text) =>
      eventually(async () => assert.equal(await field(label).inputValue(), text)),
  };
}

async function picture(page, name) {
  if (process.env.TROUPE_SCREENSHOTS) {
    await page.waitForTimeout(2000);
    await page.screenshot({ path: path.join(process.env.TROUPE_SCREENSHOTS, `${name}.png`) });
  }
}

/** Where a world point is on the page, through the trial scene's camera. */
async function spotOf(page, x, y) {
  const box = await page.locator("canvas").boundingBox();
  const unit = box.height / 10;
  return [box.x + box.width / 2 + x * unit, box.y + box.height / 2 - y * unit];
}

async function waitForRedAt(page, x, y) {
  const spot = await spotOf(page, x, y);
  const read = ([left, top]) => {
    const canvas = document.querySelector("canvas");
    const box = canvas.getBoundingClientRect();
    return [...canvas.getContext("2d").getImageData(left - box.x, top - box.y, 1, 1).data];
  };
  await eventually(async () => assert.deepEqual(await page.evaluate(read, spot), [255, 0, 0, 255]));
}

test("A new object with a new Lua script is made, played, stopped, saved and run", async (t) => {
  // With long frames, the first is still on the timeline however slow the machine.
  const project = new Project({ "troupe.project.json": { simulation: { fixed_timestep: 0.25 } } });
  const { url } = await edit(t, project);
  const { page, button, field, log, choose, type, shows } = await open(t, url);

  await choose("New entity", "Sprite");
  await shows("Name", "Sprite");
  await type("Name", "Walker");
  await type("Id", "walker");
  await page.getByTitle("walker", { exact: true }).waitFor();
  await choose("Add Component", "New script…");
  await page.getByRole("dialog").getByLabel("Name").fill("walker");
  await button("Create").click();

  await page.locator(".cm-content").press("Control+End");
  await page.keyboard.insertText(`
function on_fixed_update()
  local x, y = Transform2D.get_position(nil)
  Transform2D.set_position(nil, math.min(x + self.speed * Input.vector("move"), 2), y)
end`);
  await type("walker.lua speed", "0.5");
  await picture(page, "script");

  await button("Play").click();
  await log.getByText("walker has started, at speed 0.5").waitFor();
  await eventually(async () =>
    assert.ok(await page.evaluate(() => document.activeElement.matches("canvas"))),
  );
  await page.keyboard.down("d");
  await shows("Transform2D position x", "2");
  await page.keyboard.up("d");

  await button("Pause").click();
  await page.locator("[data-mode=paused]").waitFor();
  const frame = Number(await field("Timeline").inputValue());
  await button("Step").click();
  await page.getByText(`frame ${frame + 1}`, { exact: true }).waitFor();
  await picture(page, "paused");

  await field("Timeline").press("Home");
  await shows("Transform2D position x", "0");
  await field("Timeline").press("End");
  await shows("Transform2D position x", "2");

  await button("Stop").click();
  await shows("Transform2D position x", "0");
  assert.equal(project.read(), handwritten);
  await button("Save").click();
  await eventually(() => assert.match(project.read(), /Walker/));

  project.write("keys.json", '[{"frame": 0, "down": ["key:d"]}]');
  const output = project.run(
    "run",
    ".",
    "--headless",
    "--frames",
    "3",
    "--input",
    "keys.json",
    "--dump",
    "-",
  );
  const [printed, ...dump] = output.split("\n");
  const walker = JSON.parse(dump.join("\n")).entities.find(({ name }) => name === "Walker");
  assert.equal(printed, "walker has started, at speed 0.5");
  assert.deepEqual(walker.world_position, [1.5, 0, 0]);
});

test("The viewport selects and moves, and edits outlast a reload and can be undone", async (t) => {
  const { url } = await edit(t, new Project());
  const { page, button, shows } = await open(t, url);

  await waitForRedAt(page, 3.2, 0.2);
  await page.mouse.move(...(await spotOf(page, 3.2, 0.2)));
  await page.mouse.down();
  await page.keyboard.down("Control");
  await page.mouse.move(...(await spotOf(page, 1.3, 2.1)), { steps: 5 });
  await waitForRedAt(page, 1.2, 2.2);
  await page.mouse.up();
  await page.keyboard.up("Control");
  await page.getByTitle("Undo Move Crate").waitFor();

  await page.reload();
  await shows("Transform2D position x", "1");
  await shows("Transform2D position y", "2");

  await page.keyboard.press("Control+z");
  await shows("Transform2D position x", "3");
  await eventually(async () => assert.ok(await button("Undo").isDisabled()));
  await button("Redo").click();
  await waitForRedAt(page, 1.2, 2.2);

  await page.mouse.click(...(await spotOf(page, 0, -4)));
  await page.getByText("Select an entity").waitFor();
});

test("The view goes back to the scene's camera, even with a frame on its way", async (t) => {
  const { url } = await edit(t, new Project());
  const { page, button } = await open(t, url);
  await waitForRedAt(page, 3.2, 0.2);

  await page.mouse.move(...(await spotOf(page, 0, 3)));
  await page.mouse.down({ button: "right" });
  await page.mouse.move(...(await spotOf(page, -2, 3)));
  await waitForRedAt(page, 1.2, 0.2);

  let keep;
  const held = new Promise((resolve) => (keep = resolve));
  await page.route("**/frame", (route) => keep(route), { times: 1 });
  await page.mouse.move(...(await spotOf(page, -4, 3)));
  await page.mouse.up({ button: "right" });

  const route = await held;
  await button("Look from the scene's camera").click();
  await route.continue();
  await waitForRedAt(page, 3.2, 0.2);
});

test("A click takes a prefab whole, and a second click its part", async (t) => {
  const { url } = await edit(t, new Project());
  const { page, shows } = await open(t, url);

  await waitForRedAt(page, 3.2, 0.2);
  for (const name of ["Lamp", "Bulb"]) {
    await page.mouse.click(...(await spotOf(page, -3, 1)));
    await shows("Name", name);
  }
});

test("An arrow moves an entity along one axis, in 2D and in 3D", async (t) => {
  const deep = [
    { id: "eye", components: { Transform3D: { position: [4, 4, 8] }, Camera3D: {} } },
    { id: "cube", name: "Crate", components: { Transform3D: {}, MeshRenderer: {} } },
  ];

  for (const [files, axes] of [
    [{}, "xy"],
    [{ [scenePath]: { entities: deep } }, "xyz"],
  ]) {
    const { url, call } = await edit(t, new Project(files));
    const { page, row } = await open(t, url);
    const where = async () => (await call("world.inspect", ["Crate"])).world_position;
    const middleOf = async (part) => {
      const { x, y, width, height } = await page.locator(`.handles ${part}`).boundingBox();
      return [x + width / 2, y + height / 2];
    };

    await row("Crate").click();
    const [start, origin] = [await where(), await middleOf("circle")];
    for (const axis of axes) {
      await eventually(async () => assert.deepEqual(await middleOf("circle"), origin));
      const [x, y] = await middleOf(`[data-axis=${axis}] rect`);

      // The way that it points, and a little askew.
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(2 * x - origin[0] + 4, 2 * y - origin[1] + 4);
      await page.mouse.up();
      await page.getByTitle("Undo Move Crate").waitFor();
      assert.deepEqual(
        (await where()).map((now, index) => Math.sign(now - start[index])),
        [..."xyz"].map((each) => Number(each === axis)),
      );

      await eventually(async () => assert.notDeepEqual(await middleOf("circle"), origin));
      await page.keyboard.press("Control+z");
      await page.getByTitle("Redo Move Crate").waitFor();
    }
  }
});

test("What is typed while the server is busy is all kept, and saved", async (t) => {
  const project = new Project({
    "tuned.lua": "property_schema = {low = {type = 'number'}, high = {type = 'number'}}",
  });
  const { url, call } = await edit(t, project);
  await call("world.patch", [
    "crate",
    { components: { Script: [{ module: "script://tuned.lua" }] } },
  ]);
  const { page, row, field, type, holdUp } = await open(t, url);

  await row("Crate").click();
  await field("tuned.lua low").waitFor();
  const release = await holdUp("world.patch");
  await type("Transform2D position x", "7");
  await type("Transform2D position y", "8");
  await type("tuned.lua low", "1");
  await type("tuned.lua high", "2");
  await type("Name", "Second thoughts");
  await type("Name", "Crate");

  // Play must not take the last field into its own world.
  await field("Layer").fill("props");
  await page.keyboard.press("Control+p");
  await page.keyboard.press("Control+s");
  release();

  await eventually(() => assert.match(project.read(), /props/));
  await page.locator("[data-mode=playing]").waitFor();
  await call("play.stop");
  const { name, components } = await call("world.inspect", ["crate"]);
  assert.deepEqual(
    [name, components.Transform2D.position, components.Script[0].properties],
    ["Crate", [7, 8], { low: 1, high: 2 }],
  );
});

test("A script that changed on disk can be taken, and the edits got back", async (t) => {
  const project = new Project({ "note.lua": "-- first" });
  const { url } = await edit(t, project);
  const { page, button, holdUp } = await open(t, url);
  const text = page.locator(".cm-content");

  await button("note.lua").dblclick();
  await text.fill("-- mine");
  project.write("note.lua", "-- theirs");
  await button("Reload from disk").click();
  await text.getByText("theirs").waitFor();
  await text.press("Control+z");
  await text.getByText("mine").waitFor();

  // The second save is asked for before the first has its new version.
  const release = await holdUp("files.write");
  await text.press("Control+s");
  await text.fill("-- mine, and more");
  await text.press("Control+s");
  release();
  await eventually(() => assert.equal(project.read("note.lua"), "-- mine, and more"));
});

test("Dragging reparents, attaches scripts and places prefabs", async (t) => {
  const project = new Project({ "scripts/broken.lua": "function on_start()\n  missing()\nend" });
  const { url, call } = await edit(t, project);
  const { page, button, row, log, shows } = await open(t, url);

  await row("Crate").dragTo(row("Lamp"));
  await page.locator("[role=treeitem][aria-label=Crate][aria-level='2']").waitFor();
  await shows("Transform2D position x", "6");

  await row("Lamp").dragTo(row("Crate"));
  await page.getByRole("alert").getByText("lamp/post").click();

  await button("lamp.prefab.json").dragTo(page.locator("canvas"));
  await eventually(async () => {
    const [x] = (await call("world.inspect", ["lamp-2/post"])).world_position;
    assert.ok(Math.abs(x) < 0.1);
  });

  await button("broken.lua").dragTo(row("Camera"));
  await page.getByRole("group", { name: "broken.lua" }).waitFor();
  await button("Play").click();
  await log.getByRole("button", { name: "scripts/broken.lua:2" }).click();
  await page.locator(".cm-activeLine", { hasText: "missing()" }).waitFor();
});

test("Several rows are reordered, duplicated and deleted as one step each", async (t) => {
  const { url, call } = await edit(t, new Project());
  const { page, row } = await open(t, url);
  const rootsAre = (ids) =>
    eventually(async () => {
      assert.deepEqual(
        (await call("world.tree")).rows.map(({ id }) => id),
        ids,
      );
      assert.equal(await page.getByRole("treeitem").count(), ids.length);
    });

  await row("Crate").click();
  await row("Lamp").click({ modifiers: ["Shift"] });
  await row("Crate").dragTo(row("Camera"), { targetPosition: { x: 60, y: 2 } });
  await rootsAre(["crate", "lamp/post", "camera"]);

  await page.keyboard.press("Control+d");
  await rootsAre(["crate", "lamp/post", "camera", "crate-2", "lamp-2/post"]);
  await page.locator("[title=crate-2][aria-selected=true]").waitFor();

  await row("Camera").click({ modifiers: ["Control"] });
  await page.keyboard.press("Delete");
  await rootsAre(["crate", "lamp/post"]);

  await page.keyboard.press("Control+z");
  await rootsAre(["crate", "lamp/post", "camera", "crate-2", "lamp-2/post"]);
});

test("Fields come from reflection, and overrides are marked", async (t) => {
  const Purse = { fields: { coins: { type: "integer" }, owner: { type: "entity" } } };
  const project = new Project({ "troupe.project.json": { components: { Purse } } });
  const { url } = await edit(t, project);
  const { page, button, field, row, choose, type, shows } = await open(t, url);
  const overridden = page.locator("[data-source=override] .field-name");

  await row("Lamp").click();
  await type("Name", "Tall lamp");
  await type("Sprite size y", "4");
  await type("Transform2D rotation", "90");
  await field("Sprite shape").selectOption("circle");
  await eventually(async () =>
    assert.deepEqual(await overridden.allTextContents(), ["name", "rotation", "shape", "size"]),
  );
  await picture(page, "overrides");

  await button("Revert size").click();
  await shows("Sprite size y", "2");

  await choose("Add Component", "Purse");
  await type("Purse coins", "1.5");
  await page.getByRole("alert").getByText("coins").waitFor();
  await shows("Purse coins", "0");
  await type("Purse coins", "9007199254740993");
  await row("Crate").dragTo(field("Purse owner"));
  await shows("Purse owner", "crate");
  await shows("Purse coins", "9007199254740993");

  await page.keyboard.press("Control+s");
  await eventually(() => assert.match(project.read(), /9007199254740993/));
  assert.match(project.read(), /"post.Transform2D.rotation": 1.570796\b/);
});

test("Names and log lines are shown as text", async (t) => {
  const markup = "<img src=x onerror=alert(1)><b>bold</b>";
  const LuaScript = { module: "script://say.lua" };
  const { url } = await edit(
    t,
    new Project({
      "troupe.project.json": { name: markup },
      [scenePath]: { entities: [{ id: markup, components: { LuaScript } }] },
      "say.lua": "print(self.entity_id) error(self.entity_id)",
    }),
  );
  const { page, button, row, log } = await open(t, url);

  await row(markup).click();
  await button("Step").click();
  await log.getByText(markup, { exact: true }).waitFor();
  assert.equal(await page.locator("b, img[src=x]").count(), 0);
  assert.equal(await page.getByRole("heading", { level: 1 }).textContent(), markup);
});

test("The tree holds only the rows in sight, of 100,000", async (t) => {
  const entities = Array.from({ length: 100_000 }, (_, number) => ({ id: `e${number}` }));
  const { url } = await edit(t, new Project({ [scenePath]: { entities } }));
  const { page, field, row, type } = await open(t, url);

  await row("e0").waitFor();
  await page.getByRole("tree").evaluate((tree) => tree.scrollTo(0, tree.scrollHeight));
  await row("e99999").click();
  await type("Name", "Last");
  await row("Last").waitFor();
  assert.ok((await page.getByRole("treeitem").count()) < 200);

  await field("Search entities").fill("E54321");
  await row("e54321").click();
  assert.equal(await page.getByRole("treeitem").count(), 1);
  await field("Search entities").fill("");
  await row("e54320").waitFor();
});

test("A C++ game shows its own world, systems and tables", async (t) => {
  const { url } = await serve(
    t,
    path.join(build, "examples/remote/inspecting"),
    ["--stay"],
    "stderr",
  );
  const { page, row, tab, type, field } = await open(t, url);

  await page.getByRole("row", { name: /Burning Update \d\.\d+/ }).waitFor();
  await row("Lorry").click();
  await type("Fuel litres", "5000");
  await eventually(async () => {
    const litres = Number(await field("Fuel litres").inputValue());
    assert.ok(litres > 100 && litres < 5000);
  });

  await picture(page, "attached");
  await tab("Tables").click();
  await page.getByRole("row", { name: /^Fuel 1 / }).waitFor();
});

test("Without its token the page says what to do", async (t) => {
  const { url } = await edit(t, new Project());
  const { page } = await open(t, url.replace(/#.*/, ""));

  await page.getByRole("alert").getByText("token").waitFor();
  assert.equal(await page.getByRole("treeitem").count(), 0);
});

test("The example game opens and plays", async (t) => {
  const project = new Project({}, "examples/lamplighter");
  const { url, call } = await edit(t, project);
  const { page, button, tab } = await open(t, url);

  await button("harbour.scene.json").dblclick();
  await tab("scenes/harbour.scene.json").waitFor();
  await page
    .getByRole("treeitem", { name: /hero|wick/i })
    .first()
    .click();
  await page.getByRole("group", { name: "hero.lua" }).waitFor();
  await picture(page, "editing");

  await button("Play").click();
  await eventually(async () => assert.ok((await call("status")).frame > 0));
  await call("play.input", { down: ["key:right"] });
  await call("play.step", [100]);
  await tab("Systems").click();
  await page.locator("[data-mode=paused]").waitFor();
  await picture(page, "playing");

  const problems = (await call("log.read")).entries.filter(({ file }) => file !== undefined);
  assert.deepEqual(problems, []);
});
