import { type Tier, tierSchema } from "@/lib/contracts/words";
import type { Task } from "../state";

const MANY_MODIFIED_FILES = 4;

export function strongest(a: Tier, b: Tier): Tier {
  return tierSchema.options.indexOf(a) >= tierSchema.options.indexOf(b) ? a : b;
}

/** For a task's first attempt. */
function tierOfWork({ complexity, expectedFiles, existingFiles }: Task): Tier {
  if (complexity === "complex" || existingFiles.length >= MANY_MODIFIED_FILES) return "strong";
  const onlyAdds = expectedFiles.length > 0 && existingFiles.length === 0;
  return expectedFiles.length === 1 || onlyAdds ? "fast" : "standard";
}

/** The least that the ladder allows now: after one failure the same model, after two the strong one. */
export function ladderTier({ failures }: Task): Tier | null {
  return failures.length >= 2 ? "strong" : (failures[0]?.tier ?? null);
}

/** The lead may ask for more than the rules give, and never for less. */
export function tierFor(task: Task, lowestTier: Tier, wanted?: Tier): Tier {
  return strongest(strongest(ladderTier(task) ?? tierOfWork(task), lowestTier), wanted ?? lowestTier);
}
