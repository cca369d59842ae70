// The arrows on the selected entity. They move it along one axis, and reach it under other things.

import type { JSX } from "preact";
import { axesOnScreen } from "../camera";
import { type Grip, lastFrame } from "../gestures";
import type { Point } from "../protocol";
import { inspected, selected } from "../state";

const ring = 14;
const reach = 72;
const flatAxes: Point[] = [
  [1, 0],
  [0, -1],
];

interface HandlesProps {
  grab: (event: PointerEvent, grip: Grip) => void;
}

export function Handles({ grab }: HandlesProps): JSX.Element | null {
  const [frame, entity] = [lastFrame.value, inspected.value];
  if (!frame?.selected_at || !entity?.world_position || entity.id !== selected.value) {
    return null;
  }

  const { components, world_position } = entity;
  const deep = "Transform3D" in components && frame.view_3d;
  const axes = deep
    ? axesOnScreen(deep, world_position)
    : "Transform2D" in components
      ? flatAxes
      : [];
  const [left, top] = frame.selected_at;
  const style = { left: `${(100 * left) / frame.width}%`, top: `${(100 * top) / frame.height}%` };
  const grabbing = (axis?: number) => (event: PointerEvent) => {
    grab(event, { entity: entity.id, axis });
  };

  return (
    <svg class="handles" style={style}>
      {axes.map(([x, y], axis) => {
        const length = reach * Math.hypot(x, y);

        // One that points at the eye would move the entity a long way for each pixel.
        return (
          length > 2 * ring && (
            <g
              data-axis={"xyz"[axis]}
              transform={`rotate(${(Math.atan2(y, x) * 180) / Math.PI})`}
              onPointerDown={grabbing(axis)}
            >
              <rect x={ring} y={-7} width={length - ring} height={14} />
              <path d={`M${ring} 0H${length - 9}v-4l9 4-9 4v-4`} />
            </g>
          )
        );
      })}
      <circle r={ring} onPointerDown={grabbing()} />
    </svg>
  );
}
