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

let token = takeToken();
addEventListener("hashchange", () => {
  token = takeToken();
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

/** Runs one task at a time. Of those that are given meanwhile, only the last runs after it. */
export function latestOnly(): (task: () => Promise<void>) => void {
  let running = false;
  let waiting: (() => Promise<void>) | undefined;

  async function drain(): Promise<void> {
    running = true;
    for (let task = waiting; task; task = waiting) {
      waiting = undefined;
      await task().catch(() => undefined);
    }
    running = false;
  }

  return (task) => {
    waiting = task;
    if (!running) {
      void drain();
    }
  };
}
