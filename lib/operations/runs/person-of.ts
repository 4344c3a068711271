import type { Person } from "@/lib/core/state";
import type { Actor } from "../access";

/** A run's history keeps this value, so nothing else that an actor may carry goes into it. */
export function personOf({ id, name }: Actor): Person {
  return { id, name };
}
