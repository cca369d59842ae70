import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { play, saveAll, stop } from "../commands";
import { documents, isUnsaved } from "../documents";
import type { Status } from "../protocol";
import { latestOnly } from "../rpc";
import { act } from "../state";
import { IconButton } from "../widgets/icon";

function Timeline({ frame, timeline }: Status): JSX.Element {
  const [held, setHeld] = useState<number>();
  const run = useMemo(latestOnly, []);
  const [first, last] = timeline ?? [0, 0];

  function rewind(wanted: number): void {
    setHeld(wanted);
    void run(async () => {
      await act("play.rewind", { frame: wanted });
      setHeld((newest) => (newest === wanted ? undefined : newest));
    });
  }

  return (
    <div class="timeline">
      <input
        type="range"
        aria-label="Timeline"
        title="Drag to rewind. Scripts' variables and timers do not go back."
        min={first}
        max={last}
        value={held ?? frame}
        disabled={!timeline}
        onPointerDown={() => void act("play.pause")}
        onInput={(event) => {
          rewind(event.currentTarget.valueAsNumber);
        }}
      />
      <output aria-label="Frame">{timeline === null && frame === 0 ? "" : `frame ${frame}`}</output>
    </div>
  );
}

function Transport(status: Status): JSX.Element {
  const { mode } = status;
  return (
    <div class="transport">
      <div class="button-group">
        <IconButton
          icon="play"
          label="Play"
          hint="Play (Ctrl+P)"
          pressed={mode === "playing"}
          onClick={play}
        />
        <IconButton
          icon="pause"
          label="Pause"
          pressed={mode === "paused"}
          disabled={mode === "editing"}
          onClick={mode === "paused" ? play : () => act("play.pause")}
        />
        <IconButton
          icon="step"
          label="Step"
          hint="Run one frame"
          onClick={() => act("play.step")}
        />
        <IconButton
          icon="stop"
          label="Stop"
          hint="Stop (Ctrl+P)"
          disabled={mode === "editing"}
          onClick={stop}
        />
      </div>
      <Timeline {...status} />
    </div>
  );
}

function Edits({ mode, undo, redo, modified }: Status): JSX.Element {
  return (
    <div class="edits">
      <IconButton
        icon="undo"
        label="Undo"
        hint={`Undo ${undo ?? ""} (Ctrl+Z)`}
        disabled={mode !== "editing" || !undo}
        onClick={() => act("scene.undo")}
      />
      <IconButton
        icon="redo"
        label="Redo"
        hint={`Redo ${redo ?? ""} (Ctrl+Shift+Z)`}
        disabled={mode !== "editing" || !redo}
        onClick={() => act("scene.redo")}
      />
      <button
        type="button"
        class={modified || documents.value.some(isUnsaved) ? "primary" : undefined}
        title="Save the scene and the open files (Ctrl+S)"
        onClick={() => void saveAll()}
      >
        Save
      </button>
    </div>
  );
}

export function Toolbar(status: Status): JSX.Element {
  const attached = status.mode === "attached";
  return (
    <header class="toolbar">
      <div class="brand">
        <img src="/icon.svg" alt="" />
        <h1>{status.project ?? "A running game"}</h1>
      </div>
      {attached ? (
        <output aria-label="Frame">frame {status.frame}</output>
      ) : (
        <Transport {...status} />
      )}
      {attached ? <span /> : <Edits {...status} />}
    </header>
  );
}
