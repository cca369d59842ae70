// The toolbar's commands, and their keys.

import { destroySelected, duplicateSelected } from "./actions";
import { saveDocuments, shownPath } from "./documents";
import { act, mode } from "./state";

export async function saveAll(): Promise<void> {
  // A field that is being typed in has not been sent yet.
  if (document.activeElement instanceof HTMLInputElement) {
    document.activeElement.blur();
  }
  await Promise.all([saveDocuments(), act("scene.save")]);
}

export async function play(): Promise<void> {
  if ((await saveDocuments()) && (await act("play.start"))) {
    shownPath.value = null;
    requestAnimationFrame(() => document.querySelector<HTMLElement>("canvas")?.focus());
  }
}

export async function stop(): Promise<void> {
  await act("play.stop");
}

function isTyping(target: EventTarget | null): boolean {
  return (
    target instanceof Element &&
    target.closest("input:not([type=checkbox], [type=range]), textarea, .cm-editor, dialog") !==
      null
  );
}

function commandFor(event: KeyboardEvent): (() => Promise<unknown>) | undefined {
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
  if (playsGame || isTyping(event.target)) {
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
    case "delete":
      return destroySelected;
    default:
      return undefined;
  }
}

export function handleShortcut(event: KeyboardEvent): void {
  const command = commandFor(event);
  if (command) {
    event.preventDefault();
    event.stopPropagation();
    void command();
  }
}
