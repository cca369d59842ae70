// The server holds the scene, the edits and the log, so a reload loses none of them. This holds what
// the page last heard, and where the user is looking.

import { computed, effect, signal, type Signal } from "@preact/signals";
import type { FileList, Inspection, LogEntry, ResultOf, Status } from "./protocol";
import { call, latestOnly, messageOf, Unreachable } from "./rpc";

const logLimit = 1000;

/** A signal that outlasts a reload of this tab. */
export function remembered<T>(key: string, initial: T): Signal<T> {
  const stored = sessionStorage.getItem(key);
  const value = signal(stored === null ? initial : (JSON.parse(stored) as T));

  effect(() => {
    try {
      sessionStorage.setItem(key, JSON.stringify(value.value));
    } catch {
      // Too large to keep. It still holds until the page is reloaded.
    }
  });
  return value;
}

export const status = signal<Status | undefined>(undefined);
export const offline = signal("");
export const mode = computed(() => status.value?.mode);
export const log = signal<LogEntry[]>([]);
export const fileList = signal<FileList>({ files: [], templates: [] });
export const filesRevision = computed(() => status.value?.files_revision);

export const selected = remembered<string | null>("selected", null);

/** Those chosen along with it in the hierarchy. They last only while it stays selected. */
const companions = signal<{ of: string | null; ids: string[] }>({ of: null, ids: [] });

/** All that a deletion, a duplication or a drag in the hierarchy takes, in the order chosen. */
export const selection = computed(() => {
  const { of, ids } = companions.value;
  return selected.value === null ? [] : of === selected.value ? ids : [selected.value];
});

/** The inspector and the viewport show the `main` one. */
export function selectSeveral(ids: string[], main = ids.at(-1) ?? null): void {
  companions.value = { of: main, ids };
  selected.value = main;
}

/** Goes up to ask the hierarchy to show the selected entity. */
export const reveals = signal(0);

const changesMade = signal(0);

/** Changes whenever the world may look different. */
export const worldStamp = computed(() =>
  [mode.value, status.value?.revision, status.value?.frame, changesMade.value].join(),
);

export function select(id: string | null): void {
  selectSeveral(id === null ? [] : [id]);
  reveals.value++;
}

/** What was last heard of the selected entity. */
export const inspected = signal<Inspection | undefined>(undefined);

const inspecting = latestOnly();

function inspectAgain(): Promise<void> {
  return inspecting(async () => {
    const entity = selected.value;
    try {
      inspected.value = entity === null ? undefined : await call("world.inspect", { entity });
    } catch (error) {
      if (!(error instanceof Unreachable)) {
        inspected.value = undefined;
      }
    }
  });
}

computed(() => `${selected.value} ${worldStamp.value}`).subscribe(() => void inspectAgain());

export const notices = signal<{ text: string }[]>([]);

export function complain(text: string): void {
  const notice = { text };
  notices.value = [...notices.value.filter((other) => other.text !== text).slice(-2), notice];
  setTimeout(() => {
    notices.value = notices.value.filter((other) => other !== notice);
  }, 8000);
}

let logEnd = 0;
let listedRevision: number | undefined;
let refreshing: Promise<void> = Promise.resolve();

async function fetchNews(): Promise<void> {
  try {
    const now = await call("status");

    if (now.log_end !== undefined && now.log_end !== logEnd) {
      const read = await call("log.read", { since: logEnd, limit: logLimit });
      log.value = [...log.value, ...read.entries].slice(-logLimit);
      logEnd = read.end;
    }
    if (now.files_revision !== listedRevision) {
      fileList.value = await call("files.list");
      listedRevision = now.files_revision;
    }

    status.value = now;
    offline.value = "";
  } catch (error) {
    offline.value = messageOf(error);
  }
}

export function refresh(): Promise<void> {
  return (refreshing = refreshing.then(fetchNews));
}

export async function keepRefreshing(): Promise<never> {
  for (;;) {
    await refresh();
    const pause = offline.value || document.hidden ? 1000 : mode.value === "playing" ? 150 : 400;
    await new Promise((wake) => setTimeout(wake, pause));
  }
}

let acting: Promise<unknown> = Promise.resolve();

/**
 * Runs a task after those that were given before, so that what it reads is not about to be changed by
 * one of them. It must not wait for another. Undefined, with a notice, if it throws. By the time that
 * this ends, the inspector shows the outcome.
 */
export async function inTurn<T>(task: () => Promise<T>): Promise<T | undefined> {
  const result = acting.then(task);
  acting = result.catch(() => undefined);

  try {
    return await result;
  } catch (error) {
    if (!(error instanceof Unreachable)) {
      complain(messageOf(error));
    }
    return undefined;
  } finally {
    await refresh();
    changesMade.value++;
    await inspectAgain();
  }
}

/** Asks for one change, in its turn. */
export function act<Method extends string>(
  method: Method,
  params: object = {},
): Promise<ResultOf<Method> | undefined> {
  return inTurn(() => call(method, params));
}
