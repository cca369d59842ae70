// What the user can do to entities, wherever on the page they ask for it.

import { isObject } from "./json";
import type { Json, JsonObject, Point3, ProjectFile } from "./protocol";
import { call } from "./rpc";
import { act, complain, select, selected } from "./state";

export async function spawn(definition: JsonObject, parent: string | null): Promise<string | null> {
  const id = (await act("world.spawn", { definition, parent }))?.id ?? null;
  if (id !== null) {
    select(id);
  }
  return id;
}

export async function patchComponents(entity: string, components: JsonObject): Promise<void> {
  await act("world.patch", { entity, fields: { components } });
}

export async function duplicateSelected(): Promise<void> {
  const copy = selected.value && (await act("world.duplicate", { entity: selected.value }));
  if (copy) {
    select(copy.id);
  }
}

export async function destroySelected(): Promise<void> {
  const entity = selected.value;
  if (entity !== null && (await act("world.destroy", { entity })) !== undefined) {
    selected.value = null;
  }
}

/** The attachments of a Script component, less what a file need not say. */
export function attachmentsIn(script: Json | undefined): JsonObject[] {
  return (Array.isArray(script) ? script : []).filter(isObject).map(tidyAttachment);
}

export function tidyAttachment({ properties, enabled, ...rest }: JsonObject): JsonObject {
  return {
    ...rest,
    ...(isObject(properties) && Object.keys(properties).length > 0 ? { properties } : {}),
    ...(enabled === false ? { enabled } : {}),
  };
}

export async function attachScript(entity: string, module: string): Promise<void> {
  const { components } = await call("world.inspect", { entity });
  await patchComponents(entity, { Script: [...attachmentsIn(components.Script), { module }] });
}

const homesOfAssets: Partial<Record<ProjectFile["kind"], [component: string, field: string]>> = {
  image: ["Sprite", "texture"],
  model: ["MeshRenderer", "model"],
  sound: ["AudioSource", "clip"],
};

/** A file that is dropped on an entity joins it. Dropped on nothing, it makes a new one. */
export async function useFile(
  file: ProjectFile,
  entity: string | null,
  at?: Point3,
): Promise<void> {
  const home = homesOfAssets[file.kind];
  if (file.uri === null || !(home ?? ["script", "prefab"].includes(file.kind))) {
    complain("Drag a script, a prefab from prefabs/, or an image, model or sound from assets/.");
    return;
  }

  const components: JsonObject = home
    ? { [home[0]]: { [home[1]]: file.uri } }
    : { Script: [{ module: file.uri }] };

  if (entity !== null && file.kind !== "prefab") {
    select(entity);
    await (home ? patchComponents(entity, components) : attachScript(entity, file.uri));
    return;
  }

  const name = file.path.replace(/^.*\/|\..*$/g, "");
  const transform: JsonObject = { [file.kind === "model" ? "Transform3D" : "Transform2D"]: {} };
  const definition: JsonObject =
    file.kind === "prefab"
      ? { prefab: file.uri }
      : { name, components: { ...(home ? transform : {}), ...components } };

  const id = await spawn(definition, entity);
  if (id !== null && at && file.kind !== "script") {
    await act("world.move", { entity: id, position: at });
  }
}
