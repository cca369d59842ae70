// Loaded when the first file is opened, since it is most of the page's weight.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  StreamLanguage,
  type StreamParser,
  syntaxHighlighting,
} from "@codemirror/language";
import { c, cpp, csharp, java } from "@codemirror/legacy-modes/mode/clike";
import { javascript, json } from "@codemirror/legacy-modes/mode/javascript";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { python } from "@codemirror/legacy-modes/mode/python";
import { html } from "@codemirror/legacy-modes/mode/xml";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const parsers: Record<string, StreamParser<unknown>> = {
  lua,
  luau: lua,
  js: javascript,
  mjs: javascript,
  json,
  html,
  py: python,
  c,
  h: c,
  cpp,
  hpp: cpp,
  cs: csharp,
  java,
  php: c,
};

export interface CodeView {
  /** Replaces the text, unless it is that already. */
  show(text: string): void;
  goToLine(line: number): void;
  destroy(): void;
}

export function makeCodeView(
  parent: Element,
  path: string,
  text: string,
  onChange: (text: string) => void,
): CodeView {
  const parser = parsers[path.replace(/^.*\./, "")];
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const textOf = ({ doc }: EditorState): string => doc.sliceString(0, doc.length, lineEnd);
  let shown = text;

  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      lineNumbers(),
      highlightActiveLine(),
      drawSelection(),
      history(),
      bracketMatching(),
      indentOnInput(),
      indentUnit.of(path.endsWith(".json") ? "  " : "    "),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
      syntaxHighlighting(classHighlighter),
      parser ? StreamLanguage.define(parser) : [],
      EditorView.theme({}, { dark: true }),
      EditorView.contentAttributes.of({ "aria-label": path }),
      EditorView.updateListener.of((update) => {
        if (
          update.transactions.some((change) => change.docChanged && !change.isUserEvent("disk"))
        ) {
          onChange((shown = textOf(update.state)));
        }
      }),
    ],
  });
  view.focus();

  return {
    show(next) {
      if (next !== shown) {
        shown = next;
        view.dispatch({
          changes: { from: 0, to: view.state.doc.length, insert: next },
          userEvent: "disk",
        });
      }
    },
    goToLine(line) {
      const { from } = view.state.doc.line(Math.min(line, view.state.doc.lines));
      view.dispatch({
        selection: { anchor: from },
        effects: EditorView.scrollIntoView(from, { y: "center" }),
      });
      view.focus();
    },
    destroy() {
      view.destroy();
    },
  };
}
