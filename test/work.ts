import { randomUUID } from "node:crypto";
import { DEFAULT_ENVIRONMENT } from "@/lib/contracts/environment";
import { aRepository } from "./repositories";

/** As much of a phase's work as running checks needs, without a run behind it. */
export async function someWork(fields = {}) {
  const events = [];
  return {
    repository: await aRepository(),
    lease: { orgId: "org_test", runId: randomUUID() },
    project: {
      id: randomUUID(),
      checks: null,
      environment: DEFAULT_ENVIRONMENT,
      variables: [],
      unreadableVariables: [],
      secrets: [],
    },
    phase: { kind: "checks", agent: null },
    state: { run: {} },
    criteriaFiles: [],
    checkTimeoutSeconds: 100,
    signal: new AbortController().signal,
    emit: (event) => void events.push(event),
    events,
    ...fields,
  };
}
