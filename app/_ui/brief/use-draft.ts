import { useState } from "react";
import type { ZodType } from "zod";

export interface Draft<Value> {
  value: Value;
  change: (change: Partial<Value>) => void;
  /** Forgets the stored copy. What is on screen stays while the page leaves. */
  discard: () => void;
}

/** A browser may refuse storage, or have no room left. The draft then lasts as long as the page. */
function withStorage<Result>(work: (storage: Storage) => Result): Result | undefined {
  try {
    return work(sessionStorage);
  } catch {
    return undefined;
  }
}

/** State that outlives a reload, or a visit to another page, in this tab. */
export function useDraft<Value extends object>(key: string, schema: ZodType<Value>, blank: Value): Draft<Value> {
  const stored = () => withStorage((storage) => schema.parse(JSON.parse(storage.getItem(key) ?? "null")));
  const [value, setValue] = useState(() => stored() ?? blank);
  return {
    value,
    change(change) {
      // Stored at once, not in an effect: an answer may arrive after the page has gone.
      withStorage((storage) => storage.setItem(key, JSON.stringify({ ...(stored() ?? value), ...change })));
      setValue((current) => ({ ...current, ...change }));
    },
    discard: () => withStorage((storage) => storage.removeItem(key)),
  };
}
