// The text files that are open beside the scene.

import { signal } from "@preact/signals";
import type { LogEntry } from "./protocol";
import { call, messageOf } from "./rpc";
import { complain, fileList, inTurn, remembered } from "./state";

export interface TextDocument {
  path: string;
  text: string;

  /** What the file held, at that version, when it was last read or written. */
  saved: string;
  version: string;

  /** The file has changed since, so these edits cannot be saved over it. */
  conflict?: boolean;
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

/** False if it was refused. The text and version are taken in turn, after any save under way. */
async function saveDocument(path: string): Promise<boolean> {
  const saved = await inTurn(async () => {
    const document = documentAt(path);
    if (document && isUnsaved(document)) {
      const { text, version } = document;
      updateDocument(path, {
        ...(await call("files.write", { path, text, version })),
        saved: text,
      });
    }
    return true;
  });

  void examine(path);
  return saved === true;
}

export async function saveDocuments(): Promise<boolean> {
  const unsaved = documents.value.filter(isUnsaved);
  return (await Promise.all(unsaved.map(({ path }) => saveDocument(path)))).every(Boolean);
}

/** Takes the file as it is on disk. Undo, in the text, brings back what was there. */
export async function reloadDocument(path: string): Promise<void> {
  await inTurn(async () => {
    const onDisk = await call("files.read", { path });
    updateDocument(path, { ...onDisk, saved: onDisk.text, conflict: false });
  });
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
    // In turn, or what is read could be older than a save that has ended meanwhile.
    await inTurn(async () => {
      const onDisk = await call("files.read", { path }).catch(() => undefined);
      const document = documentAt(path);
      if (!onDisk || !document) {
        return;
      }

      const changed = document.version !== onDisk.version;
      const conflict = changed && isUnsaved(document) && document.text !== onDisk.text;
      updateDocument(path, {
        ...(changed && !conflict ? { ...onDisk, saved: onDisk.text } : {}),
        conflict,
      });
    });
  }
}
