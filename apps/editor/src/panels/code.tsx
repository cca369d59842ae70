import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import {
  documentAt,
  problemsByPath,
  type TextDocument,
  updateDocument,
  wantedLine,
} from "../documents";
import type { CodeView } from "./code_mirror";
import { LogLine } from "./console";

export function Code({
  document: { path, text },
  shown,
}: {
  document: TextDocument;
  shown: boolean;
}): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<CodeView>();

  useEffect(() => {
    const made = import("./code_mirror").then(({ makeCodeView }) => {
      const save = (typed: string): void => {
        updateDocument(path, { text: typed });
      };
      const fresh = parent.current ? makeCodeView(parent.current, path, text, save) : undefined;
      setView(fresh);
      return fresh;
    });
    return () => void made.then((old) => old?.destroy());
  }, []);

  // The newest text, since more may have been typed after this was rendered.
  useEffect(() => view?.show(documentAt(path)?.text ?? text), [view, text]);

  useEffect(() => {
    if (shown && view && wantedLine.value) {
      view.goToLine(wantedLine.value.line);
      wantedLine.value = undefined;
    }
  }, [view, shown, wantedLine.value]);

  return (
    <div class="code-pane" hidden={!shown}>
      <div ref={parent} class="code-view" />
      {problemsByPath.value[path]?.map((entry) => (
        <LogLine entry={entry} />
      ))}
    </div>
  );
}
