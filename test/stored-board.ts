/** The fields of an attempt by a pipeline whose one role is at work in that phase. */
export const aPipelineAttempt = (taskKey, phaseId) => ({
  taskKey,
  workflow: "pipeline",
  board: {
    commit: "a".repeat(40),
    skipped: [],
    proposed: null,
    log: [],
    cards: [
      {
        role: "architect",
        name: "architect",
        status: "claimed",
        sections: [],
        paths: [],
        retries: 0,
        tries: [{ phaseId, from: "a".repeat(40), left: null, setback: null }],
      },
    ],
  },
});
