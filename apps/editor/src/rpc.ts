import { parseJson, writeJson } from "./json";
import type { FrameInfo, ResultOf } from "./protocol";

/** The server has gone, or no longer knows this page's token. */
export class Unreachable extends Error {}

/** The token comes in the address. It moves to the tab's storage, out of sight and of history. */
function takeToken(): string {
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  if (given !== null) {
    sessionStorage.setItem("token", given);
    history.replaceState(null, "", location.pathname);
  }
  return sessionStorage.getItem("token") ?? "";
}

const token = takeToken();

// The address of a server that was started again, on the same port.
addEventListener("hashchange", () => {
  location.reload();
});

async function post(route: string, body: object): Promise<Response> {
  const response = await fetch(route, {
    method: "POST",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: writeJson(body),
  }).catch(() => {
    throw new Unreachable("Troupe has stopped. Start it again, and open the address it gives.");
  });

  if (response.status === 401) {
    throw new Unreachable("Open the whole address that Troupe printed, with its token.");
  }
  if (response.status === 503) {
    throw new Unreachable("The game is not answering. It may be busy, or stopped in a debugger.");
  }
  if (!response.ok) {
    throw new Error((await response.text()).trim());
  }
  return response;
}

export async function call<Method extends string>(
  method: Method,
  params: object = {},
): Promise<ResultOf<Method>> {
  const response = await post("/rpc", { jsonrpc: "2.0", id: 1, method, params });
  const reply = parseJson(await response.text()) as {
    result: ResultOf<Method>;
    error?: { message: string };
  };

  if (reply.error) {
    throw new Error(reply.error.message);
  }
  return reply.result;
}

export async function fetchFrame(params: object): Promise<{ info: FrameInfo; image: ImageData }> {
  const bytes = new Uint8ClampedArray(await (await post("/frame", params)).arrayBuffer());
  const lineEnd = bytes.indexOf(10);
  const info = JSON.parse(new TextDecoder().decode(bytes.subarray(0, lineEnd))) as FrameInfo;

  return { info, image: new ImageData(bytes.subarray(lineEnd + 1), info.width, info.height) };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Runs one task at a time. Of those that are given meanwhile, only the last runs after it. Each
 * promise is kept when its task, or the one that took its place, has ended.
 */
export function latestOnly(): (task: () => Promise<void>) => Promise<void> {
  let last = Promise.resolve();
  let waiting: (() => Promise<void>) | undefined;

  function runWaiting(): Promise<void> | undefined {
    const task = waiting;
    waiting = undefined;
    return task?.().catch(() => undefined);
  }

  return (task) => {
    if (!waiting) {
      last = last.then(runWaiting);
    }
    waiting = task;
    return last;
  };
}
