import type { JSX } from "preact";

/** Strokes on a grid of 16. */
const paths = {
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  step: "M3.5 3.5l6 4.5-6 4.5zM12.5 3.5v9",
  stop: "M4 4h8v8H4z",
  undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 010 7H7",
  redo: "M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 000 7H9",
  plus: "M8 3v10M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  chevron: "M6 4l4 4-4 4",
  search: "M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM10.5 10.5l3 3",
  trash: "M3 4.5h10M6 4.5V3h4v1.5M4.5 4.5l.5 9h6l.5-9",
  copy: "M6 6h7.5v7.5H6zM10 6V2.5H2.5V10H6",
  grid: "M2 5.5h12M2 10.5h12M5.5 2v12M10.5 2v12",
  collider: "M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3",
  entity: "M8 5.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z",
  camera: "M2 4.5h8v7H2zM10 7l4-2v6l-4-2",
  light: "M8 5.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5zM8 1.5V3M8 13v1.5M1.5 8H3M13 8h1.5",
  image: "M2.5 3h11v10h-11zM2.5 11l3.5-3.5 3 3 1.5-1.5 3 3",
  model: "M8 2l5.5 3v6L8 14l-5.5-3V5zM2.5 5L8 8l5.5-3M8 8v6",
  sound: "M2.5 6v4H5l3.5 3V3L5 6zM11 5.5a3.5 3.5 0 010 5",
  script: "M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5",
  prefab: "M8 2l6 3-6 3-6-3zM2 8l6 3 6-3M2 11l6 3 6-3",
  scene: "M2 13l4-8 3 5 2-2.5 3 5.5zM11.5 3.5v.01",
  letter: "M3.5 4.5V3h9v1.5M8 3v10M6 13h4",
  folder: "M2 3.5h4l1.5 2H14v7H2z",
  file: "M4 2h5l3 3v9H4zM9 2v3h3",
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: IconName;
  label: string;
  hint?: string;
  disabled?: boolean;
  pressed?: boolean;
  onClick: () => unknown;
}

export function IconButton({ icon, label, hint, onClick, ...state }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      aria-pressed={state.pressed}
      title={hint ?? label}
      disabled={state.disabled}
      onClick={(event) => {
        event.stopPropagation();
        event.preventDefault();
        onClick();
      }}
    >
      <Icon name={icon} />
    </button>
  );
}
