// The player draws each frame, and this shows it.

import { computed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { useFile } from "../actions";
import { flatPointAt, zoomed } from "../camera";
import { useDropTarget } from "../dragging";
import {
  controlsOfButton,
  controlsOfKey,
  press,
  release,
  releaseAll,
  sendInput,
} from "../game_input";
import {
  camera,
  cameraGesture,
  type Gesture,
  type Grip,
  lastFrame,
  passingMoves,
  pickingGesture,
} from "../gestures";
import { writeJson } from "../json";
import type { FrameInfo, JsonObject, Point, Point3, ProjectFile } from "../protocol";
import { call, fetchFrame, latestOnly, messageOf, Unreachable } from "../rpc";
import { mode, remembered, selected, worldStamp } from "../state";
import { IconButton, type IconName } from "../widgets/icon";
import { Handles } from "./handles";

const guides = remembered("guides", ["grid", "markers"]);

const guideButtons: [guide: string, icon: IconName, label: string][] = [
  ["grid", "grid", "Show the grid"],
  ["colliders", "collider", "Show colliders"],
  ["markers", "entity", "Show entities that draw nothing"],
];

function frameRequest([width, height]: Point): object {
  const editing = mode.value === "editing";
  return {
    width,
    height,
    ...(editing ? camera.value : {}),
    guides: guides.value.filter((guide) => editing || guide === "colliders"),
    selected: mode.value === "playing" ? null : selected.value,
  };
}

async function dropFile(file: ProjectFile, pixel: Point, frame: FrameInfo): Promise<void> {
  const under = file.kind === "script" ? await call("view.pick", { pixel }) : null;
  const at: Point3 = frame.view_3d
    ? (frame.view_3d.slice(3) as Point3)
    : [...flatPointAt(frame, pixel), 0];
  await useFile(file, under, at);
}

export function Viewport(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSignal<Point>([0, 0]);
  const problem = useSignal("");
  const gesture = useRef<Gesture>();
  const reportPointer = useMemo(latestOnly, []);

  useEffect(() => {
    const draw = latestOnly();
    let mounted = true;

    async function show(): Promise<void> {
      const [asked, askedFrom] = [mode.value, camera.value];
      try {
        const { info, image } = await fetchFrame(frameRequest(size.value));
        const element = canvas.current;
        if (element && (element.width !== info.width || element.height !== info.height)) {
          Object.assign(element, { width: info.width, height: info.height });
        }
        element?.getContext("2d")?.putImageData(image, 0, 0);

        lastFrame.value = info;
        problem.value = "";

        // Only a frame that was asked for with no camera shows where the scene's own looks.
        const isScenesOwn = !askedFrom || !askedFrom.view_3d !== !info.view_3d;
        if (asked === "editing" && isScenesOwn && camera.value === askedFrom) {
          camera.value = { view_2d: info.view_2d, view_3d: info.view_3d };
        }
        if (mode.value === "playing" && !document.hidden && mounted) {
          await new Promise(requestAnimationFrame);
          void draw(show);
        }
      } catch (error) {
        problem.value = error instanceof Unreachable ? "" : messageOf(error);
      }
    }

    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      const scale = Math.min(devicePixelRatio, 2048 / Math.max(width, height));
      size.value = [Math.round(width * scale), Math.round(height * scale)];
    });
    if (canvas.current) {
      observer.observe(canvas.current);
    }

    const picture = computed(() =>
      writeJson([frameRequest(size.value), worldStamp.value, passingMoves.value]),
    );
    const stopDrawing = picture.subscribe(() => {
      if (size.value.every(Boolean)) {
        void draw(show);
      }
    });

    return () => {
      mounted = false;
      observer.disconnect();
      stopDrawing();
    };
  }, []);

  function pixelOf(event: MouseEvent): Point {
    const { x = 0, y = 0, height = 1 } = canvas.current?.getBoundingClientRect() ?? {};
    const scale = size.value[1] / height;
    return [(event.clientX - x) * scale, (event.clientY - y) * scale];
  }

  function pointerEntry(event: MouseEvent): JsonObject {
    const pixel = pixelOf(event);
    const world = lastFrame.value ? flatPointAt(lastFrame.value, pixel) : [0, 0];
    return {
      set: { "mouse:position": pixel, "mouse:world_position": world, "screen:size": size.value },
    };
  }

  const playing = mode.value === "playing";

  function onPointerDown(event: PointerEvent, handle?: Grip): void {
    // A press on a handle would otherwise take the focus from the canvas.
    event.preventDefault();
    canvas.current?.focus();
    canvas.current?.setPointerCapture(event.pointerId);
    if (playing) {
      void sendInput(pointerEntry(event));
      press(controlsOfButton(event.button));
    } else if (event.button === 0) {
      gesture.current = pickingGesture(pixelOf(event), size.value[1], event, handle);
    } else {
      gesture.current = cameraGesture(pixelOf(event), size.value[1], false);
    }
  }

  function onPointerMove(event: PointerEvent): void {
    gesture.current?.move(pixelOf(event), event);
    if (playing) {
      void reportPointer(async () => void (await sendInput(pointerEntry(event))));
    }
  }

  function onPointerUp(event: PointerEvent): void {
    release(controlsOfButton(event.button));
    void gesture.current?.end?.();
    gesture.current = undefined;
  }

  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    if (playing && event.deltaY !== 0) {
      const notch = [event.deltaY < 0 ? "mouse:wheel_up" : "mouse:wheel_down"];
      void sendInput({ down: notch, up: notch });
    } else if (mode.value === "editing" && camera.value && lastFrame.value) {
      const anchor = flatPointAt({ ...lastFrame.value, ...camera.value }, pixelOf(event));
      camera.value = zoomed(
        camera.value,
        Math.exp(Math.max(-200, Math.min(event.deltaY, 200)) / 600),
        anchor,
      );
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (mode.value !== "editing") {
      // The function keys stay the browser's, and Shift+Tab is the way out.
      if (!/^F\d/.test(event.code) && !(event.shiftKey && event.code === "Tab")) {
        event.preventDefault();
      }
      if (!event.repeat) {
        press(controlsOfKey(event.code));
      }
    }
  }

  const target = useDropTarget((what) =>
    "file" in what
      ? (event) => lastFrame.value && dropFile(what.file, pixelOf(event), lastFrame.value)
      : undefined,
  );

  return (
    <div class="viewport" onWheel={onWheel} {...target}>
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label="Viewport"
        {...{ onPointerDown, onPointerMove, onPointerUp, onKeyDown }}
        onPointerCancel={onPointerUp}
        onKeyUp={(event) => {
          release(controlsOfKey(event.code));
        }}
        onBlur={releaseAll}
        onContextMenu={(event) => {
          event.preventDefault();
        }}
      />
      {!playing && <Handles grab={onPointerDown} />}
      <div class="view-tools button-group">
        {guideButtons
          .filter(([guide]) => mode.value === "editing" || guide === "colliders")
          .map(([guide, icon, label]) => {
            const others = guides.value.filter((other) => other !== guide);
            const pressed = others.length !== guides.value.length;
            const toggle = (): unknown => (guides.value = pressed ? others : [...others, guide]);
            return <IconButton {...{ icon, label, pressed }} onClick={toggle} />;
          })}
        {mode.value === "editing" && (
          <IconButton
            icon="camera"
            label="Look from the scene's camera"
            onClick={() => (camera.value = null)}
          />
        )}
      </div>
      {problem.value && <p class="view-problem">{problem.value}</p>}
      {mode.value !== "editing" && <p class="view-hint">Click here to give the game the keys</p>}
    </div>
  );
}
