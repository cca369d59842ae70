// Inputs that keep what is being typed while the world changes under them, and send it when it is done.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { itemsOf, parseJson, writeJson } from "../json";
import type { Json } from "../protocol";
import { messageOf } from "../rpc";
import { complain } from "../state";

export type Commit<T> = (value: T) => unknown;

/** For a part of a value: the rest is taken as it is when the edit's turn comes. */
export type Change = Commit<(now: Json) => Json>;

interface TextProps {
  label: string;
  value: string;
  commit: Commit<string>;
  list?: string;
  placeholder?: string;
  class?: string;

  /** What the up and down keys make of the text. */
  nudge?: (text: string, direction: number) => string;
}

export function TextInput({ label, value, commit, nudge, ...rest }: TextProps): JSX.Element {
  const [draft, setDraft] = useState<string>();

  // While one is on its way, `value` is about to be out of date.
  const sent = useRef<{ text: string }>();

  async function finish(text: string): Promise<void> {
    if (text !== (sent.current?.text ?? value)) {
      const mine = (sent.current = { text });
      await commit(text);
      if (sent.current !== mine) {
        return;
      }
      sent.current = undefined;
    } else if (sent.current) {
      return;
    }
    setDraft((newest) => (newest === text ? undefined : newest));
  }

  function onKeyDown(event: JSX.TargetedKeyboardEvent<HTMLInputElement>): void {
    const input = event.currentTarget;
    if (event.key === "Escape") {
      input.value = sent.current?.text ?? value;
      setDraft(sent.current?.text);
    }
    if (event.key === "Escape" || event.key === "Enter") {
      input.blur();
    } else if (nudge && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
      const text = nudge(
        input.value,
        (event.key === "ArrowUp" ? 1 : -1) * (event.shiftKey ? 10 : 1),
      );
      event.preventDefault();
      setDraft(text);
      void finish(text);
    }
  }

  return (
    <input
      {...rest}
      aria-label={label}
      spellcheck={false}
      value={draft ?? value}
      onInput={(event) => {
        setDraft(event.currentTarget.value);
      }}
      onBlur={(event) => draft !== undefined && void finish(event.currentTarget.value)}
      onKeyDown={onKeyDown}
    />
  );
}

interface NumberProps {
  label: string;
  value: number | bigint;
  commit: Commit<number | bigint>;
  whole: boolean;

  /** Radians, shown in degrees. */
  angle: boolean;
}

function shortened(number: number): number {
  return Number(number.toPrecision(7));
}

export function NumberInput({ label, value, commit, whole, angle }: NumberProps): JSX.Element {
  const degrees = Number(((Number(value) * 180) / Math.PI).toFixed(3));
  const shown = angle ? `${degrees}°` : String(whole ? value : shortened(Number(value)));
  const read = (text: string): number => Number(text.replace("°", "").replace(",", ".") || NaN);

  function send(text: string): unknown {
    const number = read(text.trim());
    if (!Number.isFinite(number)) {
      complain(`${label} must be a number.`);
      return undefined;
    }
    if (whole && /^-?\d{16,}$/.test(text)) {
      return commit(BigInt(text));
    }
    return commit(angle ? shortened((number * Math.PI) / 180) : number);
  }

  const step = whole || angle ? 1 : 0.1;
  const nudge = (text: string, direction: number): string =>
    String(shortened(read(text) + direction * step));

  return <TextInput class="number" label={label} value={shown} commit={send} nudge={nudge} />;
}

interface JsonProps {
  label: string;
  value: Json;
  commit: Commit<Json>;
}

/** Text that does not start like JSON is taken as a string. */
export function JsonInput({ label, value, commit }: JsonProps): JSX.Element {
  function send(text: string): unknown {
    try {
      return commit(parseJson(text) as Json);
    } catch (error) {
      if (!/^\s*["[{]/.test(text)) {
        return commit(text);
      }
      complain(`${label}: ${messageOf(error)}`);
      return undefined;
    }
  }

  return <TextInput class="code" label={label} value={writeJson(value)} commit={send} />;
}

interface ColorProps {
  label: string;
  value: Json;
  change: Change;
}

export function ColorInput({ label, value, change }: ColorProps): JSX.Element {
  const channels = (value as number[]).slice(0, 3);
  const alpha = (value as number[]).slice(3);
  const byteOf = (channel: number): string =>
    Math.round(Math.min(Math.max(channel, 0), 1) * 255)
      .toString(16)
      .padStart(2, "0");

  function send(hex: string): unknown {
    const bytes = /^#?([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i.exec(hex.trim())?.slice(1);
    if (!bytes) {
      complain(`${label} must look like #ff8800.`);
      return undefined;
    }
    const next = bytes.map((byte) => Number((parseInt(byte, 16) / 255).toFixed(3)));
    return change((now) => [...next, ...itemsOf(now).slice(3)]);
  }

  const hex = `#${channels.map(byteOf).join("")}`;
  return (
    <div class="inputs">
      <input
        type="color"
        aria-label={`${label} swatch`}
        value={hex}
        onChange={(event) => send(event.currentTarget.value)}
      />
      <TextInput class="code" label={label} value={hex} commit={send} />
      {alpha.map((opacity) => (
        <label class="axis" data-axis="a">
          <NumberInput
            label={`${label} alpha`}
            value={opacity}
            whole={false}
            angle={false}
            commit={(next) => change((now) => [...itemsOf(now).slice(0, 3), next])}
          />
        </label>
      ))}
    </div>
  );
}
