// The toolbar's commands, and their keys.

import { destroySelected, duplicateSelected } from "./actions";
import { saveDocuments, shownPath } from "./documents";
import { focusOnSelected } from "./gestures";
import { act, mode } from "./state";

/** Sends what is being typed in a field, while it still means the world that it was typed for. */
function finishTyping(): void {
  if (document.activeElement instanceof HTMLInputElement) {
    document.activeElement.blur();
  }
}

export async function saveAll(): Promise<void> {
  finishTyping();
  await Promise.all([saveDocuments(), act("scene.save")]);
}

export async function play(): Promise<void> {
  finishTyping();
  if ((await saveDocuments()) && (await act("play.start"))) {
    shownPath.value = null;
    requestAnimationFrame(() => document.querySelector<HTMLElement>("canvas")?.focus());
  }
}

export async function stop(): Promise<void> {
  finishTyping();
  await act("play.stop");
}

function isWithin({ target }: Event, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

const textFields = "input:not([type=checkbox], [type=range]), textarea, .cm-editor, dialog";

function commandFor(event: KeyboardEvent): (() => unknown) | undefined {
  const held = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.shiftKey ? "shift+" : ""}`;
  const chord = held + event.key.toLowerCase();
  const editing = mode.value === "editing";

  if (mode.value !== "attached" && chord === "ctrl+s") {
    return saveAll;
  }
  if (mode.value !== "attached" && chord === "ctrl+p") {
    return editing ? play : stop;
  }

  const playsGame = mode.value === "playing" && event.target instanceof HTMLCanvasElement;
  if (playsGame || isWithin(event, textFields)) {
    return undefined;
  }

  switch (chord) {
    case "ctrl+z":
      return editing ? () => act("scene.undo") : undefined;
    case "ctrl+y":
    case "ctrl+shift+z":
      return editing ? () => act("scene.redo") : undefined;
    case "ctrl+d":
      return duplicateSelected;
    case "ctrl+backspace":
    case "delete":
      // Among the files, it would seem to be about one of those.
      return isWithin(event, ".files") ? undefined : destroySelected;
    case "f":
      return editing && !isWithin(event, "select") ? focusOnSelected : undefined;
    default:
      return undefined;
  }
}

export function handleShortcut(event: Event): void {
  // Choosing from a field's suggestions sends a "keydown" that has no key.
  const command = event instanceof KeyboardEvent ? commandFor(event) : undefined;
  if (command) {
    event.preventDefault();
    event.stopPropagation();
    void command();
  }
}
