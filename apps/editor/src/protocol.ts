// What the server's methods give. docs/remote.md describes them.

/** An integer that a number cannot hold exactly is a bigint. */
export type Json = null | boolean | number | bigint | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

export interface LogEntry {
  level: "output" | "note" | "warning" | "error";
  text: string;
  number?: number;
  frame?: number;
  file?: string;
  line?: number;
}

/** A game that serves its own world is "attached", and gives only the first three. */
export interface Status {
  mode: "editing" | "playing" | "paused" | "attached";
  frame: number;
  entities: number;
  project?: string;
  scene?: string;
  modified?: boolean;
  conflict?: boolean;
  undo?: string | null;
  redo?: string | null;
  problems?: LogEntry[];
  timeline?: [number, number] | null;
  revision?: number;
  files_revision?: number;
  log_end?: number;
}

export interface TreeRow {
  id: string;
  name: string;
  depth: number;
  has_children: boolean;
  active: boolean;
  types: string[];
}

export interface Tree {
  total: number;
  offset: number;
  rows: TreeRow[];
  revealed: number | null;
  opened: string[];
}

export interface Origin {
  placement: string | null;
  prefab: string | null;
  fields: JsonObject;
}

export interface Inspection {
  id: string;
  name: string;
  parent: string | null;
  enabled: boolean;
  persistent?: boolean;
  tags?: string[];
  layer?: string;
  world_position?: number[];
  metadata?: Json;
  components: JsonObject;
  links: Record<string, string[]>;
  origin?: Origin;
}

export interface TypeInfo {
  kind:
    | "opaque"
    | "boolean"
    | "integer"
    | "number"
    | "string"
    | "entity"
    | "value"
    | "enum"
    | "array"
    | "list"
    | "map"
    | "optional"
    | "structure";
  element?: TypeInfo;
  length?: number;
  values?: Json[];
  fields?: FieldInfo[];
  default?: Json;
}

export interface FieldInfo {
  name: string;
  type: TypeInfo;
  help?: string;
  hint?: "color" | "angle" | "asset" | "script" | "prefab" | "scene";
  minimum?: number;
  maximum?: number;
}

export interface ComponentInfo {
  name: string;
  help: string;
  type: TypeInfo;
}

export interface ProjectFile {
  path: string;
  kind: "scene" | "prefab" | "project" | "script" | "image" | "model" | "sound" | "text" | "other";
  uri: string | null;
}

export interface FileList {
  files: ProjectFile[];
  templates: { language: string; extension: string }[];
}

export interface PropertyRule {
  type: string;
  default?: Json;
  minimum?: number;
  maximum?: number;
  values?: Json[];
}

export interface Examination {
  schema: Record<string, PropertyRule> | null;
  problems: LogEntry[];
}

export interface Statistics {
  frame: number;
  entities: number;
  systems: { id: number; name: string; phase: string; enabled: boolean; seconds: number }[];
  tables: { types: string[]; entities: number; capacity: number; bytes: number }[];
}

export type Point = [number, number];
export type Point3 = [number, number, number];

/** The centre, and half the height. */
export type View2D = Point3;

/** The eye, then its target. */
export type View3D = [...Point3, ...Point3];

export interface FrameInfo {
  width: number;
  height: number;
  view_2d: View2D;
  view_3d?: View3D;
  selected_at?: Point;
}

export interface Results {
  status: Status;
  "log.read": { entries: LogEntry[]; skipped: number; end: number };
  "world.tree": Tree;
  "world.inspect": Inspection;
  "world.components": ComponentInfo[];
  "world.statistics": Statistics;
  "world.spawn": { id: string | null };
  "world.duplicate": { id: string | null };
  "scene.edit": unknown[];
  "view.pick": string | null;
  "view.point": Point3 | null;
  "files.list": FileList;
  "files.read": { text: string; version: string };
  "files.write": { version: string };
  "files.examine": Examination;
}

export type ResultOf<Method extends string> = Method extends keyof Results
  ? Results[Method]
  : unknown;
