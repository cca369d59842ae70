import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "./icon";

export interface Choice {
  label: string;
  help?: string;
  icon: IconName;
  choose: () => unknown;
}

interface MenuProps {
  label: string;
  choices: Choice[];
  anchor: DOMRect;
  close: () => void;
}

function Menu({ label, choices, anchor, close }: MenuProps): JSX.Element {
  const [words, setWords] = useState("");
  const [current, setCurrent] = useState(0);
  const menu = useRef<HTMLDialogElement>(null);
  const shown = choices.filter((each) => each.label.toLowerCase().includes(words.toLowerCase()));

  useLayoutEffect(() => menu.current?.showModal(), []);
  useLayoutEffect(() => {
    menu.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [current]);

  function choose(choice: Choice | undefined): void {
    close();
    choice?.choose();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      setCurrent((current + step + shown.length) % Math.max(shown.length, 1));
    } else if (event.key === "Enter") {
      choose(shown[current]);
    } else {
      return;
    }
    event.preventDefault();
  }

  const left = Math.min(anchor.left, innerWidth - 312);
  const top = Math.max(8, Math.min(anchor.bottom + 4, innerHeight - 392));

  return (
    <dialog ref={menu} class="menu" style={{ left, top }} onClose={close} onClick={close}>
      <input
        aria-label={label}
        placeholder="Search"
        onClick={(event) => {
          event.stopPropagation();
        }}
        onKeyDown={onKeyDown}
        onInput={(event) => {
          setWords(event.currentTarget.value);
          setCurrent(0);
        }}
      />
      <div role="listbox" aria-label={label}>
        {shown.map((choice, index) => (
          <div
            role="option"
            aria-label={choice.label}
            aria-selected={index === current}
            title={choice.help}
            onPointerMove={() => {
              setCurrent(index);
            }}
            onClick={() => {
              choose(choice);
            }}
          >
            <Icon name={choice.icon} />
            <span>{choice.label}</span>
            <small>{choice.help}</small>
          </div>
        ))}
        {shown.length === 0 && <p class="empty">Nothing matches.</p>}
      </div>
    </dialog>
  );
}

interface PickerProps {
  label: string;
  class: string;
  choices: () => Choice[];
  children: ComponentChildren;
}

/** A button that opens a list to search and choose from. */
export function Picker({ label, choices, children, ...rest }: PickerProps): JSX.Element {
  const [anchor, setAnchor] = useState<DOMRect>();
  const close = (): void => {
    setAnchor(undefined);
  };

  return (
    <>
      <button
        type="button"
        class={rest.class}
        aria-label={label}
        title={label}
        onClick={(event) => {
          setAnchor(event.currentTarget.getBoundingClientRect());
        }}
      >
        {children}
      </button>
      {anchor && <Menu label={label} choices={choices()} anchor={anchor} close={close} />}
    </>
  );
}
