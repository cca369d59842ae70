import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { openDocument } from "../documents";
import type { LogEntry } from "../protocol";
import { log, remembered, status } from "../state";

/** Entries numbered below this have been cleared. */
export const clearedUpTo = remembered("cleared", 0);

export function shownEntries(): LogEntry[] {
  // A server that was started again counts from 0.
  const from = clearedUpTo.value <= (status.value?.log_end ?? 0) ? clearedUpTo.value : 0;
  const problems = status.value?.mode === "editing" ? (status.value.problems ?? []) : [];
  return [...log.value.filter((entry) => (entry.number ?? 0) >= from), ...problems];
}

export function LogLine({ entry, times = 1 }: { entry: LogEntry; times?: number }): JSX.Element {
  const { level, text, file, line, frame } = entry;
  return (
    <div class="log-line" data-level={level}>
      {frame !== undefined && <small title="The frame">{frame}</small>}
      <pre>{text}</pre>
      {times > 1 && <span class="badge">{times}</span>}
      {file !== undefined && (
        <button type="button" class="link" onClick={() => void openDocument(file, line)}>
          {line ? `${file}:${line}` : file}
        </button>
      )}
    </div>
  );
}

export function Console(): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  const following = useRef(true);

  const runs: { entry: LogEntry; times: number }[] = [];
  for (const entry of shownEntries()) {
    const last = runs.at(-1);
    const same = (key: keyof LogEntry): boolean => last?.entry[key] === entry[key];
    if (last && same("text") && same("level") && same("file") && same("line")) {
      last.times++;
    } else {
      runs.push({ entry, times: 1 });
    }
  }

  useLayoutEffect(() => {
    if (following.current) {
      list.current?.scrollTo(0, list.current.scrollHeight);
    }
  });

  return (
    <div
      ref={list}
      role="log"
      aria-label="Console"
      class="scroll"
      onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
        following.current = scrollTop + clientHeight > scrollHeight - 8;
      }}
    >
      {runs.map((run, index) => (
        <LogLine key={run.entry.number ?? -1 - index} {...run} />
      ))}
      {runs.length === 0 && (
        <p class="empty">What scripts print, and what goes wrong, shows here.</p>
      )}
    </div>
  );
}
