import { useEffect, useMemo, useState } from "preact/hooks";
import { writeJson } from "./json";
import type { ResultOf } from "./protocol";
import { call, latestOnly } from "./rpc";

/**
 * Calls a method again whenever its arguments or the stamp change, one call at a time, and gives the
 * newest answer. That is undefined at first, after a refusal, and while `params` is null.
 */
export function useAnswer<Method extends string>(
  method: Method,
  params: object | null,
  stamp: unknown,
): ResultOf<Method> | undefined {
  const [answer, setAnswer] = useState<ResultOf<Method>>();
  const run = useMemo(latestOnly, []);

  useEffect(() => {
    run(async () => {
      setAnswer(params ? await call(method, params).catch(() => undefined) : undefined);
    });
  }, [method, writeJson(params), stamp]);

  return params ? answer : undefined;
}
