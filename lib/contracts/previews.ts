import { z } from "zod";

export const previewPhaseSchema = z.object({
  spec: z.object({
    orgId: z.string(),
    projectId: z.string(),
    commit: z.string(),
    /** The project's setup script reads its files from here: for a run's commit, the run's base. */
    trusted: z.string(),
    command: z.string(),
    directory: z.string(),
  }),
  /** Published once the app answers. */
  result: z.object({ origin: z.string() }),
});

/** On a preview's own origin: where a ticket is swapped for that origin's cookie. */
export const ENTRANCE_PATH = "/.proofline/enter";
