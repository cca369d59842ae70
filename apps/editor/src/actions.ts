// What the user can do to entities, wherever on the page they ask for it.

import { isObject, itemsOf } from "./json";
import type { Json, JsonObject, Point3, ProjectFile, ResultOf } from "./protocol";
import { call } from "./rpc";
import {
  act,
  complain,
  inTurn,
  mode,
  reveals,
  select,
  selected,
  selection,
  selectSeveral,
} from "./state";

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

/** Those with no ancestor among the others, since what is done to an entity takes its subtree. */
async function topmost(entities: string[]): Promise<string[]> {
  if (entities.length < 2) {
    return entities;
  }

  const found: string[] = [];
  for (const reveal of entities) {
    const { opened: ancestors } = await call("world.tree", { reveal, limit: 0 });
    if (!ancestors.some((id) => entities.includes(id))) {
      found.push(reveal);
    }
  }
  return found;
}

/** Calls a method for each entity. In a scene's file that is one step to undo, and all or nothing. */
function actOnEach<Method extends string>(
  verb: string,
  entities: string[],
  method: Method,
  params: object = {},
): Promise<ResultOf<Method>[] | undefined> {
  return inTurn(async () => {
    const edits = (await topmost(entities)).map((entity) => ({
      method,
      params: { entity, ...params },
    }));
    if (edits.length > 1 && mode.value === "editing") {
      const label = `${verb} ${edits.length} entities`;
      return (await call("scene.edit", { label, edits })) as ResultOf<Method>[];
    }

    const results: ResultOf<Method>[] = [];
    for (const edit of edits) {
      results.push(await call(method, edit.params));
    }
    return results;
  });
}

function reveal(entities: string[]): void {
  selectSeveral(entities);
  reveals.value++;
}

export async function duplicateSelected(): Promise<void> {
  const copies = await actOnEach("Duplicate", selection.value, "world.duplicate");
  if (copies?.length) {
    reveal(copies.flatMap(({ id }) => id ?? []));
  }
}

export async function destroySelected(): Promise<void> {
  const entity = selected.value;
  const gone = await actOnEach("Delete", selection.value, "world.destroy");
  if (gone && selected.value === entity) {
    select(null);
  }
}

export async function reparent(entities: string[], parent: string | null): Promise<void> {
  await actOnEach("Reparent", entities, "world.reparent", { parent });
  reveal(entities);
}

export async function reorder(entities: string[], sibling: string, after: boolean): Promise<void> {
  const inTheirTurns = after ? [...entities].reverse() : entities;
  await actOnEach("Reorder", inTheirTurns, "scene.reorder", { sibling, after });
  reveal(entities);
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
