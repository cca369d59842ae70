import type { ProjectFile } from "../protocol";
import type { IconName } from "./icon";

/** The first that fits stands for an entity. */
const iconsByComponent: [RegExp, IconName][] = [
  [/^Camera/, "camera"],
  [/Light$/, "light"],
  [/^Text$/, "letter"],
  [/^(MeshRenderer|Material)/, "model"],
  [/^(Sprite|Tilemap)/, "image"],
  [/^Audio/, "sound"],
  [/Script$/, "script"],
  [/Collider|^Rigidbody/, "collider"],
  [/^Folder$/, "folder"],
];

export function iconOfComponents(names: string[]): IconName {
  const found = iconsByComponent.find(([pattern]) => names.some((name) => pattern.test(name)));
  return found?.[1] ?? "entity";
}

export function iconOfFile({ kind }: ProjectFile): IconName {
  return kind === "project" || kind === "text" || kind === "other" ? "file" : kind;
}
