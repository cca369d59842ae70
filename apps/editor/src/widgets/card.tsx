import type { ComponentChildren, JSX } from "preact";
import { remembered } from "../state";
import { Icon, IconButton, type IconName } from "./icon";

/** By title, so that a component stays folded from one entity to the next. */
const folded = remembered<string[]>("folded", []);

interface CardProps {
  title: string;
  icon: IconName;
  help?: string;
  tools?: ComponentChildren;
  remove?: () => unknown;
  children: ComponentChildren;
}

export function Card({ title, icon, help, tools, remove, children }: CardProps): JSX.Element {
  const others = folded.value.filter((other) => other !== title);
  const open = others.length === folded.value.length;

  return (
    <div class="card" role="group" aria-label={title}>
      <header>
        <button
          type="button"
          class="fold"
          title={help}
          aria-expanded={open}
          onClick={() => (folded.value = open ? [...others, title] : others)}
        >
          <span class="twist">
            <Icon name="chevron" />
          </span>
          <Icon name={icon} />
          <span class="row-name">{title}</span>
        </button>
        {tools}
        {remove && <IconButton icon="close" label={`Remove ${title}`} onClick={remove} />}
      </header>
      {open && children}
    </div>
  );
}
