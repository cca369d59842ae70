import { useEffect, useMemo, useState } from "preact/hooks";
import { writeJson } from "./json";
import type { ResultOf } from "./protocol";
import { call, latestOnly, Unreachable } from "./rpc";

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
    void run(async () => {
      try {
        setAnswer(params ? await call(method, params) : undefined);
      } catch (error) {
        if (!(error instanceof Unreachable)) {
          setAnswer(undefined);
        }
      }
    });
  }, [method, writeJson(params), stamp]);

  return params ? answer : undefined;
}
