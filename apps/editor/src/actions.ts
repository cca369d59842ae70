// What the user can do to entities, wherever on the page they ask for it.

import { isObject, itemsOf } from "./json";
import type { Json, JsonObject, Point3, ProjectFile } from "./protocol";
import { call } from "./rpc";
import { act, complain, inTurn, select, selected } from "./state";

export async function spawn(
  definition: JsonObject,
  parent: string | null,
  position?: number[],
): Promise<void> {
  const id = (await act("world.spawn", { definition, parent, position }))?.id ?? null;
  if (id !== null) {
    select(id);
  }
}

export async function patchComponents(entity: string, components: JsonObject): Promise<void> {
  await act("world.patch", { entity, fields: { components } });
}

/** Patches a component with what `change` makes of it as it is by then, not as it was last shown. */
export async function changeComponent(
  entity: string,
  name: string,
  change: (now: Json) => Json,
): Promise<void> {
  await inTurn(async () => {
    const now = (await call("world.inspect", { entity })).components[name] ?? null;
    await call("world.patch", { entity, fields: { components: { [name]: change(now) } } });
  });
}

export async function duplicateSelected(): Promise<void> {
  const copy = selected.value && (await act("world.duplicate", { entity: selected.value }));
  if (copy) {
    select(copy.id);
  }
}

export async function destroySelected(): Promise<void> {
  const entity = selected.value;
  const gone = entity !== null && (await act("world.destroy", { entity })) !== undefined;
  if (gone && selected.value === entity) {
    selected.value = null;
  }
}

/** The attachments of a Script component, less what a file need not say. */
export function attachmentsIn(script: Json | undefined): JsonObject[] {
  return itemsOf(script).filter(isObject).map(tidyAttachment);
}

function tidyAttachment({ properties, enabled, ...rest }: JsonObject): JsonObject {
  return {
    ...rest,
    ...(isObject(properties) && Object.keys(properties).length > 0 ? { properties } : {}),
    ...(enabled === false ? { enabled } : {}),
  };
}

export function changeScripts(
  entity: string,
  change: (now: JsonObject[]) => JsonObject[],
): Promise<void> {
  return changeComponent(entity, "Script", (now) => {
    const next = change(attachmentsIn(now)).map(tidyAttachment);
    return next.length > 0 ? next : null;
  });
}

export function attachScript(entity: string, module: string): Promise<void> {
  return changeScripts(entity, (now) => [...now, { module }]);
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

  await spawn(definition, entity, at);
}
