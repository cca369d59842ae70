// Passes the browser's keys and buttons on to the game, in the order that they happened.

import type { JsonObject } from "./protocol";
import { call } from "./rpc";

const namedKeys: Record<string, string> = {
  Equal: "equals",
  Quote: "apostrophe",
  Backquote: "grave",
  ContextMenu: "menu",
  BracketLeft: "left_bracket",
  BracketRight: "right_bracket",
  NumpadAdd: "keypad_plus",
  NumpadSubtract: "keypad_minus",
  NumpadDecimal: "keypad_period",
};
const modifiers: Record<string, string> = {
  Shift: "shift",
  Control: "ctrl",
  Alt: "alt",
  Meta: "super",
};
const buttons = ["left", "middle", "right", "back", "forward"];

/** By the key's place on the keyboard, as the player's window goes. */
export function controlsOfKey(code: string): string[] {
  const [, modifier = "", side = ""] = /^(Shift|Control|Alt|Meta)(Left|Right)$/.exec(code) ?? [];
  if (modifier) {
    const name = modifiers[modifier] ?? "";
    return [`key:${side.toLowerCase()}_${name}`, `key:${name}`];
  }

  const name =
    namedKeys[code] ??
    code
      .replace(/^(Key|Digit|Arrow)/, "")
      .replace(/^Numpad/, "keypad_")
      .replace(/([a-z])([A-Z])/g, "$1_$2")
      .toLowerCase();
  return name === "enter" ? ["key:enter", "key:return"] : [`key:${name}`];
}

export function controlsOfButton(button: number): string[] {
  return buttons.slice(button, button + 1).map((name) => `mouse:${name}`);
}

const held = new Set<string>();
let sending: Promise<unknown> = Promise.resolve();

/** If the server refuses a control that it does not know, that is the end of it. */
export function sendInput(entry: JsonObject): Promise<unknown> {
  return (sending = sending.then(() => call("play.input", entry)).catch(() => undefined));
}

export function press(controls: string[]): void {
  controls.forEach((control) => held.add(control));
  void sendInput({ down: controls });
}

export function release(controls: string[]): void {
  for (const control of controls.filter((each) => held.delete(each))) {
    void sendInput({ up: [control] });
  }
}

export function releaseAll(): void {
  release([...held]);
}
