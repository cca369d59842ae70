import type { ComponentChildren, JSX } from "preact";
import { closeDocument, documents, isUnsaved, reloadDocument, shownPath } from "./documents";
import { Code } from "./panels/code";
import { clearedUpTo, Console, shownEntries } from "./panels/console";
import { Files } from "./panels/files";
import { Hierarchy } from "./panels/hierarchy";
import { Inspector } from "./panels/inspector";
import { NewFileDialog } from "./panels/new_file";
import { Systems, Tables } from "./panels/profile";
import { Toolbar } from "./panels/toolbar";
import { Viewport } from "./panels/viewport";
import type { Status } from "./protocol";
import { act, notices, offline, remembered, status } from "./state";
import { Icon, IconButton } from "./widgets/icon";
import { Splitter } from "./widgets/splitter";

const leftWidth = remembered("left", 264);
const rightWidth = remembered("right", 352);
const filesHeight = remembered("files", 280);
const drawerHeight = remembered("drawer", 190);
const drawerTab = remembered("tab", "Console");

interface TabProps {
  label: string;
  selected: boolean;
  unsaved?: boolean;
  choose: () => unknown;
  close?: () => unknown;
  children: ComponentChildren;
}

function Tab({ label, selected, unsaved, choose, close, children }: TabProps): JSX.Element {
  return (
    <div class="tab" data-selected={selected}>
      <button
        type="button"
        role="tab"
        aria-label={label}
        aria-selected={selected}
        title={label}
        onClick={choose}
      >
        {children}
        {unsaved && <span class="unsaved" title="Not saved" />}
      </button>
      {close && <IconButton icon="close" label={`Close ${label}`} onClick={close} />}
    </div>
  );
}

function Conflict({ path, reload }: { path: string; reload: () => unknown }): JSX.Element {
  return (
    <p class="banner" role="alert">
      {path} has changed on disk, so these edits cannot be saved over it.
      <button type="button" title="Undo brings your edits back" onClick={reload}>
        Reload from disk
      </button>
    </p>
  );
}

function Stage({ scene = "", modified, conflict }: Status): JSX.Element {
  const nameOf = (path: string): string => path.replace(/^.*\//, "");

  return (
    <section class="panel stage" aria-label="Stage">
      <header role="tablist">
        <Tab
          label={scene}
          selected={shownPath.value === null}
          unsaved={modified}
          choose={() => (shownPath.value = null)}
        >
          <Icon name="scene" /> {nameOf(scene)}
        </Tab>
        {documents.value.map((each) => (
          <Tab
            key={each.path}
            label={each.path}
            selected={shownPath.value === each.path}
            unsaved={isUnsaved(each)}
            choose={() => (shownPath.value = each.path)}
            close={() => {
              closeDocument(each);
            }}
          >
            <Icon name="script" /> {nameOf(each.path)}
          </Tab>
        ))}
      </header>
      {conflict && <Conflict path={scene} reload={() => act("scene.reload")} />}
      {documents.value
        .filter((each) => each.conflict)
        .map(({ path }) => (
          <Conflict key={path} path={path} reload={() => reloadDocument(path)} />
        ))}
      {shownPath.value === null && <Viewport />}
      {documents.value.map((each) => (
        <Code key={each.path} document={each} shown={shownPath.value === each.path} />
      ))}
    </section>
  );
}

function Drawer({ log_end }: Status): JSX.Element {
  const views = { ...(log_end === undefined ? {} : { Console }), Systems, Tables };
  const [name, View] = Object.entries(views).find(([each]) => each === drawerTab.value) ?? [
    "Systems",
    Systems,
  ];
  const errors = shownEntries().filter((entry) => entry.level === "error").length;

  return (
    <section class="panel drawer" aria-label="Details">
      <header role="tablist">
        {Object.keys(views).map((each) => (
          <Tab label={each} selected={each === name} choose={() => (drawerTab.value = each)}>
            {each}
            {each === "Console" && errors > 0 && <span class="badge error">{errors}</span>}
          </Tab>
        ))}
        {name === "Console" && (
          <IconButton
            icon="trash"
            label="Clear the console"
            onClick={() => (clearedUpTo.value = log_end ?? 0)}
          />
        )}
      </header>
      <View />
    </section>
  );
}

function Workspace(now: Status): JSX.Element {
  const hasProject = now.mode !== "attached";
  const sizes = { left: leftWidth, right: rightWidth, files: filesHeight, drawer: drawerHeight };
  const style = Object.fromEntries(
    Object.entries(sizes).map(([name, size]) => [`--${name}`, `${size.value}px`]),
  );

  return (
    <div class="workspace" data-mode={now.mode} style={style}>
      <Toolbar {...now} />
      <main>
        <div class="column left">
          <Hierarchy />
          {hasProject && (
            <>
              <Splitter size={filesHeight} axis="y" side={-1} />
              <Files />
            </>
          )}
        </div>
        <Splitter size={leftWidth} axis="x" side={1} />
        <div class="column middle">
          {hasProject && (
            <>
              <Stage {...now} />
              <Splitter size={drawerHeight} axis="y" side={-1} />
            </>
          )}
          <Drawer {...now} />
        </div>
        <Splitter size={rightWidth} axis="x" side={-1} />
        <Inspector />
      </main>
    </div>
  );
}

export function App(): JSX.Element {
  return (
    <>
      {status.value && <Workspace {...status.value} />}
      <NewFileDialog />
      <div class="notices">
        {offline.value && <p role="alert">{offline.value}</p>}
        {notices.value.map((notice) => (
          <p
            role="alert"
            onClick={() => (notices.value = notices.value.filter((other) => other !== notice))}
          >
            {notice.text}
          </p>
        ))}
      </div>
    </>
  );
}
