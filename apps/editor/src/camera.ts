// The editor's own camera. Moves are in fractions of the viewport's height.

import type { FrameInfo, Point, Point3, View2D, View3D } from "./protocol";

export interface Camera {
  view_2d: View2D;
  view_3d?: View3D;
}

interface Orbit {
  target: Point3;
  distance: number;
  yaw: number;
  pitch: number;
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

function orbitOf([eyeX, eyeY, eyeZ, ...target]: View3D): Orbit {
  const [x, y, z] = [eyeX - target[0], eyeY - target[1], eyeZ - target[2]];
  const pitch = Math.atan2(y, Math.hypot(x, z));
  return { target, distance: Math.hypot(x, y, z), yaw: Math.atan2(x, z), pitch };
}

function viewOf({ target: [x, y, z], distance, yaw, pitch }: Orbit): View3D {
  const level = distance * Math.cos(pitch);
  const height = distance * Math.sin(pitch);
  return [x + level * Math.sin(yaw), y + height, z + level * Math.cos(yaw), x, y, z];
}

function changed(camera: Camera, flat: View2D, deep: (orbit: Orbit) => Partial<Orbit>): Camera {
  if (!camera.view_3d) {
    return { view_2d: flat };
  }

  const orbit = orbitOf(camera.view_3d);
  return { ...camera, view_3d: viewOf({ ...orbit, ...deep(orbit) }) };
}

export function panned(camera: Camera, [right, down]: Point): Camera {
  const [x, y, half] = camera.view_2d;

  return changed(camera, [x - 2 * half * right, y + 2 * half * down, half], (orbit) => {
    const { target, distance, yaw, pitch } = orbit;
    const [across, up] = [-right * distance, down * distance];
    const back = up * Math.sin(pitch);

    return {
      target: [
        target[0] + across * Math.cos(yaw) - back * Math.sin(yaw),
        target[1] + up * Math.cos(pitch),
        target[2] - across * Math.sin(yaw) - back * Math.cos(yaw),
      ],
    };
  });
}

/** A 2D view has no way to turn, and pans. */
export function turned(camera: Camera, [right, down]: Point): Camera {
  return changed(camera, panned(camera, [right, down]).view_2d, ({ yaw, pitch }) => ({
    yaw: yaw - 4 * right,
    pitch: clamp(pitch + 4 * down, -1.55, 1.55),
  }));
}

/** In 2D, `anchor` is the world point that stays put. */
export function zoomed(camera: Camera, factor: number, anchor: Point): Camera {
  const [x, y, half] = camera.view_2d;
  const scale = clamp(half * factor, 0.01, 1e5) / half;
  const [anchorX, anchorY] = anchor;

  return changed(
    camera,
    [anchorX + (x - anchorX) * scale, anchorY + (y - anchorY) * scale, half * scale],
    ({ distance }) => ({ distance: clamp(distance * factor, 0.2, 900) }),
  );
}

export function centred(camera: Camera, flat: Point, deep: Point3): Camera {
  return changed(camera, [...flat, camera.view_2d[2]], () => ({ target: deep }));
}

/** Which way x, y and z run on the screen, from a point. The longest has length 1. */
export function axesOnScreen(view: View3D, [x = 0, y = 0, z = 0]: number[]): Point[] {
  const { yaw, pitch } = orbitOf(view);
  const [level, height] = [Math.cos(pitch), Math.sin(pitch)];

  // Rightwards, downwards, and away from the eye.
  function seen([east, up, south]: Point3): Point3 {
    const back = east * Math.sin(yaw) + south * Math.cos(yaw);
    const right = east * Math.cos(yaw) - south * Math.sin(yaw);
    return [right, back * height - up * level, -back * level - up * height];
  }

  const [right, down, depth] = seen([x - view[0], y - view[1], z - view[2]]);
  const axes = [seen([1, 0, 0]), seen([0, 1, 0]), seen([0, 0, 1])].map((axis): Point => [
    axis[0] * depth - right * axis[2],
    axis[1] * depth - down * axis[2],
  ]);

  const longest = Math.max(...axes.map((axis) => Math.hypot(...axis)));
  return axes.map(([across, along]) => [across / longest, along / longest]);
}

/** The point of the 2D plane at a pixel. */
export function flatPointAt({ width, height, view_2d }: FrameInfo, [x, y]: Point): Point {
  const scale = (2 * view_2d[2]) / height;
  return [view_2d[0] + (x - width / 2) * scale, view_2d[1] - (y - height / 2) * scale];
}
