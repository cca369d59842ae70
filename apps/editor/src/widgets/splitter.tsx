import type { Signal } from "@preact/signals";
import type { JSX } from "preact";

interface SplitterProps {
  size: Signal<number>;
  axis: "x" | "y";

  /** 1 if the panel that it sizes comes before it, and -1 if after. */
  side: 1 | -1;
}

export function Splitter({ size, axis, side }: SplitterProps): JSX.Element {
  function onPointerMove(event: JSX.TargetedPointerEvent<HTMLElement>): void {
    if (event.currentTarget.hasPointerCapture(event.pointerId)) {
      const box = event.currentTarget.getBoundingClientRect();
      const moved = axis === "x" ? event.clientX - box.x : event.clientY - box.y;
      const most = axis === "x" ? innerWidth * 0.4 : innerHeight * 0.7;
      size.value = Math.round(Math.min(Math.max(size.value + side * moved, 120), most));
    }
  }

  return (
    <div
      class={`splitter splitter-${axis}`}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={onPointerMove}
    />
  );
}
