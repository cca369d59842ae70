import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { attachScript } from "../actions";
import { openDocument } from "../documents";
import { call, messageOf } from "../rpc";
import { fileList, refresh, remembered } from "../state";

interface Request {
  noun: "script" | "scene" | "prefab";
  then: (path: string) => Promise<void>;
}

const request = signal<Request | undefined>(undefined);
const extension = remembered("extension", ".lua");

export function askForFile(wanted: Request): void {
  request.value = wanted;
}

/** Makes a script, attaches it to the entity if there is one, and opens it. */
export function askForScript(entity: string | null): void {
  askForFile({
    noun: "script",
    then: async (path) => {
      if (entity !== null) {
        await attachScript(entity, `script://${path}`);
      }
      await openDocument(path);
    },
  });
}

function Form({ noun, then }: Request): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [name, setName] = useState("");
  const [problem, setProblem] = useState("");
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const ending = noun === "script" ? extension.value : `.${noun}.json`;
  const stem = name.trim().endsWith(ending) ? name.trim().slice(0, -ending.length) : name.trim();
  const path = `${noun}s/${stem}${ending}`;
  const close = (): unknown => (request.value = undefined);

  async function create(): Promise<void> {
    try {
      await call("files.create", { path });
      close();
      await refresh();
      await then(path);
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  return (
    <dialog ref={dialog} class="dialog" aria-label={`New ${noun}`} onClose={close}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void create();
        }}
      >
        <h2>New {noun}</h2>
        <label>
          Name
          <input
            required
            spellcheck={false}
            onInput={(event) => {
              setName(event.currentTarget.value);
            }}
          />
        </label>
        {noun === "script" && (
          <label>
            Language
            <select
              value={extension.value}
              onChange={(event) => (extension.value = event.currentTarget.value)}
            >
              {fileList.value.templates.map((each) => (
                <option value={each.extension}>{each.language}</option>
              ))}
            </select>
          </label>
        )}
        {problem ? <p role="alert">{problem}</p> : <code>{stem ? path : "\u00a0"}</code>}
        <footer>
          <button type="button" onClick={close}>
            Cancel
          </button>
          <button type="submit" class="primary">
            Create
          </button>
        </footer>
      </form>
    </dialog>
  );
}

export function NewFileDialog(): JSX.Element | null {
  return request.value ? <Form {...request.value} /> : null;
}
