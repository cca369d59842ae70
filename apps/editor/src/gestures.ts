// What a press in the viewport turns into: a selection, the moving of an entity, or of the camera.

import { signal } from "@preact/signals";
import { type Camera, panned, turned } from "./camera";
import type { Point, Point3 } from "./protocol";
import { call, latestOnly } from "./rpc";
import { act, remembered, select } from "./state";

/** Null until a frame has shown where the scene's own camera looks. */
export const camera = remembered<Camera | null>("camera", null);

/** Goes up when a drag has changed what the viewport should show. */
export const passingMoves = signal(0);

/** A press that stays within this many pixels is a click. */
const slack = 3;
const snapStep = 0.5;

export interface Gesture {
  move(pixel: Point, event: PointerEvent): void;
  end(): void;
}

export function cameraGesture(from: Point, height: number, turns: boolean): Gesture {
  let last = from;
  return {
    move(pixel) {
      const step: Point = [(pixel[0] - last[0]) / height, (pixel[1] - last[1]) / height];
      camera.value &&= (turns ? turned : panned)(camera.value, step);
      last = pixel;
    },
    end() {
      // The camera is where it is.
    },
  };
}

/** In 3D it slides over the ground or, with Shift held at the start, goes up and down. */
function entityGesture(entity: string, from: Point, vertical: boolean): Gesture {
  const normal = vertical ? null : [0, 1, 0];
  const pointAt = (pixel: Point): Promise<Point3 | null> =>
    call("view.point", { pixel, entity, normal });
  const start = Promise.all([call("world.inspect", { entity }), pointAt(from)]);
  start.catch(() => undefined);

  const run = latestOnly();
  let latest: { pixel: Point; snaps: boolean } | undefined;

  async function destination(): Promise<number[] | undefined> {
    const [{ world_position, components }, grip] = await start;
    const { pixel, snaps } = latest ?? {};
    const point = pixel && (await pointAt(pixel));
    if (!world_position || !grip || !point) {
      return undefined;
    }

    return world_position.map((origin, axis) => {
      const shift = (point[axis] ?? 0) - (grip[axis] ?? 0);
      const stays =
        Math.abs(shift) < 1e-5 || (vertical && "Transform3D" in components && axis !== 1);
      const moved = origin + shift;
      return stays ? origin : snaps ? Math.round(moved / snapStep) * snapStep : moved;
    });
  }

  return {
    move(pixel, event) {
      latest = { pixel, snaps: event.ctrlKey || event.metaKey };
      run(async () => {
        const position = await destination();
        if (position) {
          await call("world.move", { entity, position, passing: true });
          passingMoves.value++;
        }
      });
    },
    end() {
      run(async () => {
        const position = await destination();
        if (position) {
          await act("world.move", { entity, position });
        }
      });
    },
  };
}

/** What is under the pointer decides, so this waits for the server and then catches up. */
export function pickingGesture(from: Point, height: number, event: PointerEvent): Gesture {
  let dragging = false;
  const picked = call("view.pick", { pixel: from }).catch(() => null);
  const inner = picked.then((entity) => {
    if (entity === null) {
      return cameraGesture(from, height, true);
    }

    select(entity);
    return entityGesture(entity, from, event.shiftKey);
  });

  return {
    move(pixel, moved) {
      dragging ||= Math.hypot(pixel[0] - from[0], pixel[1] - from[1]) > slack;
      if (dragging) {
        void inner.then((gesture) => {
          gesture.move(pixel, moved);
        });
      }
    },
    end() {
      void inner.then(async (gesture) => {
        gesture.end();
        if (!dragging && (await picked) === null) {
          select(null);
        }
      });
    },
  };
}
