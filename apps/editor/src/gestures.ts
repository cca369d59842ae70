// What a press in the viewport turns into: a selection, the moving of an entity, or of the camera.

import { signal } from "@preact/signals";
import { type Camera, centred, flatPointAt, panned, turned } from "./camera";
import type { FrameInfo, Point, Point3 } from "./protocol";
import { call, latestOnly } from "./rpc";
import { inspected, inTurn, mode, remembered, select, selected } from "./state";

/** Null until a frame has shown where the scene's own camera looks. */
export const camera = remembered<Camera | null>("camera", null);

export const lastFrame = signal<FrameInfo | undefined>(undefined);

/** Goes up when a drag has changed what the viewport should show. */
export const passingMoves = signal(0);

/** A press that stays within this many pixels is a click. */
const slack = 3;
const snapStep = 0.5;

/** What a drag moves, and the one axis that it keeps to, if any. */
export interface Grip {
  entity: string;
  axis?: number;
}

export interface Gesture {
  move(pixel: Point, event: PointerEvent): void;
  end?(): Promise<void>;
}

export function focusOnSelected(): void {
  const [frame, position] = [lastFrame.value, inspected.value?.world_position];
  if (frame && position && camera.value) {
    // An isometric entity is not drawn at its position.
    const flat = flatPointAt(frame, frame.selected_at ?? [frame.width / 2, frame.height / 2]);
    camera.value = centred(camera.value, flat, position as Point3);
  }
}

export function cameraGesture(from: Point, height: number, turns: boolean): Gesture {
  let last = from;
  return {
    move(pixel) {
      const step: Point = [(pixel[0] - last[0]) / height, (pixel[1] - last[1]) / height];
      if (mode.value === "editing") {
        camera.value &&= (turns ? turned : panned)(camera.value, step);
      }
      last = pixel;
    },
  };
}

/** In 3D it slides over the ground or, with Shift held at the start, goes up and down. */
function entityGesture({ entity, axis: only }: Grip, from: Point, shifted: boolean): Gesture {
  const vertical = only === undefined ? shifted : only === 1;
  const normal = vertical ? null : [0, 1, 0];
  const pointAt = (pixel: Point): Promise<Point3 | null> =>
    call("view.point", { pixel, entity, normal });
  const start = Promise.all([call("world.inspect", { entity }), pointAt(from)]);
  start.catch(() => undefined);

  const run = latestOnly();
  let passing = Promise.resolve();
  let reached: number[] | undefined;

  async function destination(pixel: Point, snaps: boolean): Promise<number[] | undefined> {
    const [{ world_position, components }, grip] = await start;
    const point = await pointAt(pixel);
    if (!world_position || !grip || !point) {
      return undefined;
    }

    return world_position.map((origin, axis) => {
      const shift = (point[axis] ?? 0) - (grip[axis] ?? 0);
      const free = only ?? (vertical && "Transform3D" in components ? 1 : axis);
      const stays = axis !== free || Math.abs(shift) < 1e-5;
      const moved = origin + shift;
      return stays ? origin : snaps ? Math.round(moved / snapStep) * snapStep : moved;
    });
  }

  return {
    move(pixel, event) {
      passing = run(async () => {
        const position = await destination(pixel, event.ctrlKey || event.metaKey);
        if (position) {
          await call("world.move", { entity, position, passing: true });
          reached = position;
          passingMoves.value++;
        }
      });
    },
    async end() {
      await passing;
      if (reached) {
        await call("world.move", { entity, position: reached });
      }
    },
  };
}

/** The entity at a pixel, and then those above it that the same placement of a prefab gives. */
async function entitiesAt(pixel: Point): Promise<string[]> {
  const hit = await call("view.pick", { pixel });
  const placement = hit?.slice(0, hit.indexOf("/") + 1);
  const above = placement ? (await call("world.tree", { reveal: hit, limit: 0 })).opened : [];
  return hit === null ? [] : [hit, ...above.filter((id) => id.startsWith(placement ?? ""))];
}

/**
 * Unless a handle was pressed, what is under the pointer decides, so this waits for the server and
 * then catches up. A prefab is taken whole, and a second click takes the part.
 */
export function pickingGesture(
  from: Point,
  height: number,
  event: PointerEvent,
  handle?: Grip,
): Gesture {
  const before = selected.value;
  const picked = entitiesAt(from).catch((): string[] => []);
  const inner = picked.then((entities) => {
    const entity = handle?.entity ?? entities.find((id) => id === before) ?? entities.at(-1);
    if (entity === undefined) {
      return cameraGesture(from, height, true);
    }

    select(entity);
    return entityGesture(handle ?? { entity }, from, event.shiftKey);
  });

  let dragging = false;
  return {
    move(pixel, moved) {
      dragging ||= Math.hypot(pixel[0] - from[0], pixel[1] - from[1]) > slack;
      if (dragging) {
        void inner.then((gesture) => gesture.move(pixel, moved));
      }
    },
    async end() {
      if (dragging) {
        // It takes its turn at once, so that a Save or an Undo that follows comes after it.
        await inTurn(async () => (await inner).end?.());
        return;
      }

      const entities = await picked;
      if ((entities.length === 0 && !handle) || entities.some((id) => id === before)) {
        select(entities[0] ?? null);
      }
    },
  };
}
