import { z } from "zod";

export const branchNameSchema = z
  .string()
  .trim()
  .min(1, "Name the branch that you pushed.")
  .max(250)
  .regex(/^[^\p{Cc} ~^:?*[\\]*$/u, "That is not the name of a branch.");

export const handInRequestSchema = z.object({ branch: branchNameSchema });
export type HandInRequest = z.infer<typeof handInRequestSchema>;

export const takenOverSchema = z.object({
  taskId: z.string(),
  /** Holds the work so far. */
  branch: z.string(),
  /** Files whose changes were left off the branch, because they hold a secret. */
  withheld: z.array(z.string()),
});
export type TakenOver = z.infer<typeof takenOverSchema>;

export interface Author {
  name: string;
  email: string;
}

/** Where a candidate that was written by hand came from. */
export interface HandIn {
  by: { id: string; name: string };
  branch: string;
  /** Of the branch's own commits, newest first. */
  authors: Author[];
}

/** Where a task's work so far is published. Git cannot hold a branch under another, so it stands beside the run's. */
export function workBranchOf(runBranch: string, taskId: string): string {
  return `${runBranch}-${taskId.replace(/[^\p{L}\p{N}_-]/gu, "_").slice(0, 40)}`;
}
