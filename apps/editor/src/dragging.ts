// A drag's data cannot be read until it is dropped, so what is being dragged is kept here.

import { useState } from "preact/hooks";
import type { ProjectFile } from "./protocol";

export type Dragged = { entity: string } | { file: ProjectFile };

const format = "application/x-troupe";
let dragged: Dragged | undefined;

interface DragSource {
  draggable: true;
  onDragStart: (event: DragEvent) => void;
  onDragEnd: () => void;
}

interface DropTarget {
  "data-dropping": boolean;
  onDragOver: (event: DragEvent) => void;
  onDragLeave: () => void;
  onDrop: (event: DragEvent) => void;
}

export function dragSource(what: Dragged): DragSource {
  return {
    draggable: true,
    onDragStart: (event) => {
      dragged = what;
      event.dataTransfer?.setData(format, "");
    },
    onDragEnd: () => {
      dragged = undefined;
    },
  };
}

/** `planFor` gives what a drop would do, or nothing to leave it to the elements around. */
export function useDropTarget(
  planFor: (what: Dragged, over: DragEvent) => ((event: DragEvent) => unknown) | undefined,
): DropTarget {
  const [dropping, setDropping] = useState(false);

  function claim(event: DragEvent): ((event: DragEvent) => unknown) | undefined {
    // A row that scrolls away in mid-drag never hears of the end, so `dragged` may be left over.
    const plan =
      dragged && event.dataTransfer?.types.includes(format) ? planFor(dragged, event) : undefined;
    if (plan) {
      event.preventDefault();
      event.stopPropagation();
    }
    return plan;
  }

  return {
    "data-dropping": dropping,
    onDragOver: (event) => {
      setDropping(claim(event) !== undefined);
    },
    onDragLeave: () => {
      setDropping(false);
    },
    onDrop: (event) => {
      setDropping(false);
      claim(event)?.(event);
    },
  };
}
