export interface PreviewPhase {
  spec: {
    orgId: string;
    projectId: string;
    commit: string;
    /** The project's setup script reads its files from here: for a run's commit, the run's base. */
    trusted: string;
    command: string;
    directory: string;
  };
  /** Published once the app answers. */
  result: { origin: string };
}

/** On a preview's own origin: where a ticket is swapped for that origin's cookie. */
export const ENTRANCE_PATH = "/.proofline/enter";
