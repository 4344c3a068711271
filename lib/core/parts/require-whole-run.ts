import { AppError } from "@/lib/contracts/errors";
import type { RunState } from "../state";

/** Later parts build on a child's head as it was delivered, so it is merged or changed only through its parent. */
export function requireWholeRun({ run: { parent } }: RunState, instead: string): void {
  if (parent) throw new AppError("conflict", `This run is part ${parent.part} of a larger one. ${instead}`);
}
