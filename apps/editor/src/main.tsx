import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./app";
import { handleShortcut } from "./commands";
import { documents, followDisk, isUnsaved } from "./documents";
import { keepProfiling } from "./panels/profile";
import { filesRevision, keepRefreshing, status } from "./state";
import "./style/base.css";
import "./style/layout.css";
import "./style/panels.css";
import "./style/inspector.css";

addEventListener("keydown", handleShortcut, { capture: true });

// Unlike the scene's edits, a script's are only in this tab.
addEventListener("beforeunload", (event) => {
  if (documents.value.some(isUnsaved)) {
    event.preventDefault();
  }
});

filesRevision.subscribe(() => void followDisk());

effect(() => {
  const { project, modified } = status.value ?? {};
  document.title = project ? `${modified ? "• " : ""}${project} – Troupe` : "Troupe";
});

render(<App />, document.getElementById("editor") ?? document.body);
void keepRefreshing();
void keepProfiling();
