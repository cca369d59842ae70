// The text files that are open beside the scene.

import { signal } from "@preact/signals";
import type { LogEntry } from "./protocol";
import { call, messageOf } from "./rpc";
import { act, complain, fileList, remembered } from "./state";

export interface TextDocument {
  path: string;
  text: string;

  /** What the file held, at that version, when it was last read or written. */
  saved: string;
  version: string;
}

export const documents = remembered<TextDocument[]>("documents", []);

/** Null while the scene shows. */
export const shownPath = remembered<string | null>("shown", null);

export const wantedLine = signal<{ line: number } | undefined>(undefined);
export const problemsByPath = signal<Record<string, LogEntry[]>>({});

export function documentAt(path: string | null): TextDocument | undefined {
  return documents.value.find((each) => each.path === path);
}

export function isUnsaved(document: TextDocument): boolean {
  return document.text !== document.saved;
}

export function updateDocument(path: string, changes: Partial<TextDocument>): void {
  documents.value = documents.value.map((each) =>
    each.path === path ? { ...each, ...changes } : each,
  );
}

export async function openDocument(path: string, line?: number): Promise<void> {
  try {
    const { text, version } = await call("files.read", { path });
    if (!documentAt(path)) {
      documents.value = [...documents.value, { path, text, saved: text, version }];
    }

    shownPath.value = path;
    wantedLine.value = line ? { line } : undefined;
  } catch (error) {
    complain(messageOf(error));
  }
}

export function closeDocument(document: TextDocument): void {
  if (isUnsaved(document) && !confirm(`Close ${document.path} without saving it?`)) {
    return;
  }

  documents.value = documents.value.filter((each) => each.path !== document.path);
  if (shownPath.value === document.path) {
    shownPath.value = null;
  }
}

/** False if it was refused. */
export async function saveDocument({ path, text, version }: TextDocument): Promise<boolean> {
  const written = await act("files.write", { path, text, version });
  if (written) {
    updateDocument(path, { saved: text, version: written.version });
    void examine(path);
  }
  return written !== undefined;
}

export async function saveDocuments(): Promise<boolean> {
  const saved = await Promise.all(documents.value.filter(isUnsaved).map(saveDocument));
  return saved.every(Boolean);
}

async function examine(path: string): Promise<void> {
  const file = fileList.value.files.find((each) => each.path === path);
  if (file?.kind === "script") {
    const found = await call("files.examine", { module: file.uri }).catch(() => undefined);
    problemsByPath.value = { ...problemsByPath.value, [path]: found?.problems ?? [] };
  }
}

/** Takes in what other programs have saved, wherever that loses nothing. */
export async function followDisk(): Promise<void> {
  for (const { path } of documents.value) {
    const onDisk = await call("files.read", { path }).catch(() => undefined);
    const document = documentAt(path);
    if (onDisk && document && !isUnsaved(document) && document.version !== onDisk.version) {
      updateDocument(path, { ...onDisk, saved: onDisk.text });
    }
  }
}
