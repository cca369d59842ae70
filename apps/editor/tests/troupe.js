// Runs the built command on projects in temporary folders.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const repository = fileURLToPath(new URL("../../..", import.meta.url));
export const build = process.env.TROUPE_BUILD ?? path.join(repository, "build/release");
export const troupe = path.join(build, "bin/troupe");

const temporary = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "troupe-editor-")));
process.on("exit", () => fs.rmSync(temporary, { recursive: true, force: true }));

export const scenePath = "scenes/main.scene.json";

/** A scene as a person writes one, with comments and a style of its own. */
export const handwritten = `{
  // The first level.
  "entities": [
    {"id": "camera", "name": "Camera", "components": {"Camera2D": {"orthographic_size": 5.0}}},
    {
      "id": "crate", "name": "Crate",   /* do not move */
      "components": {"Transform2D": {"position": [3, 0]}, "Sprite": {"color": [1, 0, 0, 1]}},
    },
    {"id": "lamp", "prefab": "prefab://lamp"},
  ]
}
`;

export const lampPrefab = {
  entities: [
    {
      id: "post",
      name: "Lamp",
      components: { Transform2D: { position: [-3, 0] }, Sprite: { size: [0.5, 2] } },
      children: [{ id: "bulb", name: "Bulb", components: { Transform2D: { position: [0, 1] } } }],
    },
  ],
};

export class Project {
  constructor(files = {}, copyOf = undefined) {
    this.root = fs.mkdtempSync(path.join(temporary, "project-"));
    if (copyOf) {
      fs.cpSync(path.join(repository, copyOf), this.root, { recursive: true });
    }

    const usual = {
      "troupe.project.json": { name: "Trial" },
      [scenePath]: handwritten,
      "prefabs/lamp.prefab.json": lampPrefab,
    };
    for (const [name, content] of Object.entries({ ...(copyOf ? {} : usual), ...files })) {
      this.write(name, content);
    }
  }

  write(name, content) {
    const file = path.join(this.root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content.constructor === Object ? JSON.stringify(content) : content);
  }

  read(name = scenePath) {
    return fs.readFileSync(path.join(this.root, name), "utf8");
  }

  run(...words) {
    return execFileSync(troupe, words, { cwd: this.root, encoding: "utf8", stdio: "pipe" });
  }
}

/** Starts a server that prints its address on that stream, and ends it with the test. */
export async function serve(test, command, words, stream) {
  const stdio = ["ignore", "pipe", "pipe"];
  const child = spawn(command, words, { stdio });
  const exited = once(child, "exit");
  const stop = async (signal = "SIGINT") => {
    child.kill(signal);
    return (await exited)[0];
  };
  test.after(() => stop());

  // A pipe that nobody reads would fill, and hold the server up.
  let complaints = "";
  child.stderr.on("data", (text) => (complaints += text));

  const [line] = await Promise.race([once(createInterface(child[stream]), "line"), exited]);
  assert.match(String(line), /http:/, complaints);
  const url = new URL(/http:\S+/.exec(line)[0]);

  async function call(method, params = {}) {
    const response = await fetch(new URL("/rpc", url), {
      method: "POST",
      // The server closes an idle connection, and `fetch` may be about to use it.
      headers: { Authorization: `Bearer ${url.hash.replace("#token=", "")}`, Connection: "close" },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
    });

    const { result, error } = await response.json();
    if (error) {
      throw new Error(error.message);
    }
    return result;
  }
  return { url: url.href, call, stop };
}

export function edit(test, project) {
  return serve(test, troupe, ["edit", project.root], "stdout");
}

/** Waits until `check` stops throwing. */
export async function eventually(check) {
  for (const deadline = Date.now() + 60_000; ;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await new Promise((wake) => setTimeout(wake, 50));
    }
  }
}
