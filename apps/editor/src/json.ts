// JSON that keeps 64-bit integers whole, in the browsers that let it.

import type { Json, JsonObject } from "./protocol";

const rawJson = (JSON as { rawJSON?: (text: string) => unknown }).rawJSON;

export function parseJson(text: string): unknown {
  if (!/\d{16}/.test(text)) {
    return JSON.parse(text);
  }

  return JSON.parse(text, (_key, value: unknown, context?: { source?: string }) =>
    typeof value === "number" &&
    !Number.isSafeInteger(value) &&
    /^-?\d+$/.test(context?.source ?? "")
      ? BigInt(context?.source ?? 0)
      : value,
  );
}

export function writeJson(data: unknown): string {
  return JSON.stringify(data, (_key, value: unknown) =>
    typeof value === "bigint" ? (rawJson?.(String(value)) ?? Number(value)) : value,
  );
}

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function itemsOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

/** Follows keys through objects. Undefined if any is missing. */
export function memberAt(value: Json | undefined, ...path: string[]): Json | undefined {
  for (const key of path) {
    value = isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }
  return value;
}
