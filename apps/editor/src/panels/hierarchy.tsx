// Only the rows in sight are fetched or drawn, so the size of the world hardly matters.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { reorder, reparent, spawn, useFile } from "../actions";
import { type Dragged, dragSource, useDropTarget } from "../dragging";
import { camera } from "../gestures";
import { memberAt } from "../json";
import type { JsonObject, TreeRow } from "../protocol";
import { call } from "../rpc";
import {
  fileList,
  mode,
  remembered,
  reveals,
  select,
  selected,
  selection,
  selectSeveral,
  status,
  worldStamp,
} from "../state";
import { useAnswer } from "../use_answer";
import { Icon } from "../widgets/icon";
import { iconOfComponents } from "../widgets/kinds";
import { type Choice, Picker } from "../widgets/picker";

const rowHeight = 24;

/** Rows are fetched from a multiple of this, with as many again to each side. */
const stride = 32;

const open = remembered<string[]>("open", []);

const recipes: [name: string, components: JsonObject][] = [
  ["Empty 2D", { Transform2D: {} }],
  ["Sprite", { Transform2D: {}, Sprite: {} }],
  ["Text", { Transform2D: {}, Text: { text: "Text" } }],
  ["Falling box", { Transform2D: {}, Sprite: {}, Rigidbody2D: {}, BoxCollider2D: {} }],
  ["Camera 2D", { Transform2D: {}, Camera2D: {} }],
  ["Empty 3D", { Transform3D: {} }],
  ["Cube", { Transform3D: {}, MeshRenderer: {} }],
  ["Sphere", { Transform3D: {}, MeshRenderer: { shape: "sphere" } }],
  ["Light", { Transform3D: { position: [0, 3, 0] }, PointLight: {} }],
  ["Camera 3D", { Transform3D: { position: [0, 2, 10] }, Camera3D: {} }],
];

/** The middle of the view, to the nearest unit, unless that is the origin anyway. */
function inSight(components: JsonObject): number[] | undefined {
  const { view_2d, view_3d } = camera.value ?? {};
  const middle = "Transform2D" in components ? view_2d?.slice(0, 2) : view_3d?.slice(3);
  const position = middle?.map(Math.round);
  const hasPlace = memberAt(components, "Transform3D", "position") !== undefined;
  return !hasPlace && position?.some(Boolean) ? position : undefined;
}

function newEntityChoices(): Choice[] {
  const bare: Choice = {
    label: "Empty",
    icon: "entity",
    choose: () => spawn({ name: "Empty" }, null),
  };
  if (mode.value === "attached") {
    return [bare];
  }

  return [
    ...recipes.map(([name, components]): Choice => ({
      label: name,
      icon: iconOfComponents(Object.keys(components)),
      choose: () => spawn({ name, components }, null, inSight(components)),
    })),
    { ...bare, help: "With no transform" },
    ...fileList.value.files
      .filter((file) => file.kind === "prefab" && file.uri !== null)
      .map((file): Choice => ({
        label: file.uri ?? "",
        icon: "prefab",
        choose: () => useFile(file, null),
      })),
  ];
}

function whyEmpty(): string {
  const isBroken = status.value?.problems?.some(({ level }) => level === "error");
  return isBroken ? "The scene does not load. The console says why." : "Add an entity with +.";
}

function setOpen(id: string, on: boolean): void {
  open.value = [...open.value.filter((other) => other !== id), ...(on ? [id] : [])];
}

type Edge = "above" | "below";

/** The outer quarters of a row lead between rows. Only a file has an order to change. */
function edgeAt(event: DragEvent, hidesNextSibling: boolean): Edge | undefined {
  if (mode.value !== "editing" || !(event.currentTarget instanceof Element)) {
    return undefined;
  }

  const part = (event.clientY - event.currentTarget.getBoundingClientRect().top) / rowHeight;
  return part < 0.25 ? "above" : part > 0.75 && !hidesNextSibling ? "below" : undefined;
}

/** `target` is null for the space under the rows. */
function drop(what: Dragged, target: string | null, edge?: Edge): Promise<void> | undefined {
  if ("file" in what) {
    return useFile(what.file, target);
  }

  const entities = selection.value.includes(what.entity) ? selection.value : [what.entity];
  if (target !== null && entities.includes(target)) {
    return undefined;
  }
  return edge && target !== null
    ? reorder(entities, target, edge === "below")
    : reparent(entities, target);
}

/** Ctrl adds or removes one. Shift takes the rows from the selected one, if that is in reach. */
function choose(id: string, rows: TreeRow[], event: MouseEvent): void {
  const ids = rows.map((row) => row.id);
  const [from, to] = [ids.indexOf(selected.value ?? id), ids.indexOf(id)];

  if (event.shiftKey && from >= 0) {
    selectSeveral(ids.slice(Math.min(from, to), Math.max(from, to) + 1), ids[from]);
  } else if (event.ctrlKey || event.metaKey) {
    const others = selection.value.filter((other) => other !== id);
    selectSeveral(others.length < selection.value.length ? others : [...others, id]);
  } else {
    selectSeveral([id]);
  }
}

interface RowProps {
  row: TreeRow;
  index: number;
  flat: boolean;
  onClick: (event: MouseEvent) => void;
}

function Row({ row, index, flat, onClick }: RowProps): JSX.Element {
  const expands = row.has_children && !flat;
  const isOpen = open.value.includes(row.id);

  const [edge, setEdge] = useState<Edge>();
  const target = useDropTarget((what, over) => {
    const at = "entity" in what && !flat ? edgeAt(over, expands && isOpen) : undefined;
    setEdge(at);
    return () => drop(what, row.id, at);
  });

  return (
    <div
      role="treeitem"
      class="row"
      aria-label={row.name || row.id}
      aria-level={row.depth + 1}
      aria-selected={selection.value.includes(row.id)}
      aria-expanded={expands ? isOpen : undefined}
      data-inactive={!row.active}
      title={row.id}
      style={{ top: index * rowHeight, paddingLeft: 4 + Math.min(row.depth, 14) * 14 }}
      data-edge={edge}
      onClick={onClick}
      onDblClick={() => {
        setOpen(row.id, !isOpen);
      }}
      {...dragSource({ entity: row.id })}
      {...target}
    >
      <span
        class="twist"
        onClick={(event) => {
          event.stopPropagation();
          setOpen(row.id, !isOpen);
        }}
        onDblClick={(event) => {
          event.stopPropagation();
        }}
      >
        {expands && <Icon name="chevron" />}
      </span>
      <Icon name={iconOfComponents(row.types)} />
      <span class="row-name">{row.name || row.id}</span>
      {row.types.includes("troupe.Placed") && <Icon name="prefab" />}
    </div>
  );
}

export function Hierarchy(): JSX.Element {
  const [search, setSearch] = useState("");
  const [scrolled, setScrolled] = useState(0);
  const list = useRef<HTMLDivElement>(null);

  const offset = Math.max(Math.floor(scrolled / rowHeight / stride) - 1, 0) * stride;
  const limit = Math.ceil(innerHeight / rowHeight) + 3 * stride;
  const tree = useAnswer(
    "world.tree",
    { open: open.value, search, offset, limit },
    worldStamp.value,
  );

  const [revealed, setRevealed] = useState<{ index: number; total: number }>();
  useEffect(() => {
    const reveal = selected.value;
    if (reveal !== null) {
      void call("world.tree", { open: open.value, search, reveal, limit: 0 }).then(
        (found) => {
          open.value = [...open.value, ...found.opened];
          setRevealed(
            found.revealed === null ? undefined : { index: found.revealed, total: found.total },
          );
        },
        () => undefined,
      );
    }
  }, [reveals.value, search === ""]);

  // The list must have grown before it can scroll there.
  useLayoutEffect(() => {
    if (revealed && list.current && revealed.index < (tree?.total ?? 0)) {
      const top = revealed.index * rowHeight;
      const { scrollTop, clientHeight } = list.current;
      list.current.scrollTop = Math.min(Math.max(scrollTop, top + rowHeight - clientHeight), top);
      setRevealed(undefined);
    }
  }, [revealed, tree]);

  function onKeyDown(event: KeyboardEvent): void {
    const rows = tree?.rows ?? [];
    const at = rows.findIndex((row) => row.id === selected.value);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];

    if (step) {
      select(rows[at + step]?.id ?? selected.value);
    } else if (selected.value !== null && ["ArrowRight", "ArrowLeft"].includes(event.key)) {
      setOpen(selected.value, event.key === "ArrowRight");
    } else {
      return;
    }
    event.preventDefault();
  }

  return (
    <section class="panel hierarchy" aria-label="Hierarchy">
      <header>
        <h2>Hierarchy</h2>
        <small>{(search ? tree?.total : status.value?.entities)?.toLocaleString("en")}</small>
        <Picker label="New entity" class="icon-button" choices={newEntityChoices}>
          <Icon name="plus" />
        </Picker>
      </header>
      <label class="search">
        <Icon name="search" />
        <input
          type="search"
          aria-label="Search entities"
          placeholder="Name, id, tag or component"
          onInput={(event) => {
            setSearch(event.currentTarget.value.trim());
            list.current?.scrollTo(0, 0);
          }}
        />
      </label>
      <div
        ref={list}
        role="tree"
        aria-label="Entities"
        aria-multiselectable
        class="scroll"
        tabIndex={0}
        onKeyDown={onKeyDown}
        onScroll={(event) => {
          setScrolled(event.currentTarget.scrollTop);
        }}
        {...useDropTarget((what) => () => drop(what, null))}
      >
        <div class="rows" style={{ height: ((tree?.total ?? 0) + 1) * rowHeight }}>
          {tree?.rows.map((row, index) => (
            <Row
              key={row.id}
              row={row}
              index={tree.offset + index}
              flat={search !== ""}
              onClick={(event) => {
                choose(row.id, tree.rows, event);
              }}
            />
          ))}
          {tree?.total === 0 && <p class="empty">{search ? "Nothing matches." : whyEmpty()}</p>}
        </div>
      </div>
    </section>
  );
}
