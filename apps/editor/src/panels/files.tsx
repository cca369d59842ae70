import type { JSX } from "preact";
import { openDocument, shownPath } from "../documents";
import { dragSource } from "../dragging";
import { camera } from "../gestures";
import type { ProjectFile } from "../protocol";
import { act, fileList, remembered, select, status } from "../state";
import { Icon } from "../widgets/icon";
import { iconOfFile } from "../widgets/kinds";
import { type Choice, Picker } from "../widgets/picker";
import { askForFile, askForScript } from "./new_file";

/** The folders that are not as they start: open at the top, and closed further in. */
const toggled = remembered<string[]>("folders", []);

export async function openScene(path: string): Promise<void> {
  const { scene, modified } = status.value ?? {};
  if (path !== scene) {
    if (modified && !confirm(`Discard the unsaved edits to ${scene ?? ""}?`)) {
      return;
    }
    if (await act("scene.open", { path, discard: modified })) {
      camera.value = null;
      select(null);
    }
  }
  shownPath.value = null;
}

function openFile({ path, kind }: ProjectFile): Promise<void> {
  return kind === "scene" || kind === "prefab" ? openScene(path) : openDocument(path);
}

function newFileChoices(): Choice[] {
  return [
    {
      label: "Script",
      icon: "script",
      choose: () => {
        askForScript(null);
      },
    },
    {
      label: "Scene",
      icon: "scene",
      choose: () => {
        askForFile({ noun: "scene", then: openScene });
      },
    },
    {
      label: "Prefab",
      icon: "prefab",
      choose: () => {
        askForFile({ noun: "prefab", then: openScene });
      },
    },
  ];
}

interface FolderProps {
  prefix: string;
  depth: number;
  files: ProjectFile[];
}

function Contents({ prefix, depth, files }: FolderProps): JSX.Element {
  const folders = new Map<string, ProjectFile[]>();
  const own: ProjectFile[] = [];
  for (const file of files) {
    const slash = file.path.indexOf("/", prefix.length);
    const folder = file.path.slice(0, slash + 1);
    if (folder && !folders.has(folder)) {
      folders.set(folder, []);
    }
    (folders.get(folder) ?? own).push(file);
  }

  const style = { paddingLeft: 4 + depth * 14 };
  return (
    <>
      {[...folders].map(([folder, inside]) => {
        const others = toggled.value.filter((other) => other !== folder);
        const isToggled = others.length !== toggled.value.length;
        const open = (depth === 0 && inside.length <= 12) !== isToggled;

        return (
          <div key={folder}>
            <button
              type="button"
              class="row"
              style={style}
              aria-expanded={open}
              onClick={() => (toggled.value = isToggled ? others : [...others, folder])}
            >
              <span class="twist">
                <Icon name="chevron" />
              </span>
              <Icon name="folder" />
              <span class="row-name">{folder.slice(prefix.length, -1)}</span>
            </button>
            {open && <Contents prefix={folder} depth={depth + 1} files={inside} />}
          </div>
        );
      })}
      {own.map((file) => (
        <div
          key={file.path}
          role="button"
          class="row"
          tabIndex={0}
          style={style}
          aria-current={file.path === status.value?.scene}
          title={`${file.path}\nDouble-click to open, or drag it to an entity or the viewport.`}
          onDblClick={() => void openFile(file)}
          onKeyDown={(event) => event.key === "Enter" && void openFile(file)}
          {...dragSource({ file })}
        >
          <span class="twist" />
          <Icon name={iconOfFile(file)} />
          <span class="row-name">{file.path.slice(prefix.length)}</span>
        </div>
      ))}
    </>
  );
}

export function Files(): JSX.Element {
  return (
    <section class="panel files" aria-label="Project">
      <header>
        <h2>Project</h2>
        <Picker label="New file" class="icon-button" choices={newFileChoices}>
          <Icon name="plus" />
        </Picker>
      </header>
      <div class="scroll">
        <Contents prefix="" depth={0} files={fileList.value.files} />
      </div>
    </section>
  );
}
