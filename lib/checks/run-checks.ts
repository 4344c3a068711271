import type { Target } from "@/lib/contracts/answers/criteria";
import type { SessionEvent } from "@/lib/contracts/events";
import type { ProjectCheck } from "@/lib/contracts/projects";
import { checkKindSchema, type CriterionKind } from "@/lib/contracts/words";
import type { CheckResult } from "@/lib/core/phase";
import { type Check, runCheck } from "./run-check";
import type { CheckRunner, Overlay } from "./runner";

export interface ChecksRequest {
  runner: CheckRunner;
  /** The one that `runner` has checked out. */
  commit: string;
  projectChecks: ProjectCheck[];
  criteria: { id: string; kind: CriterionKind; command: string; target: Target | null }[];
  /** Laid over the checkout for the criteria alone. */
  overlays: Overlay[];
  /** For each check. An install gets twenty minutes at least. */
  timeoutSeconds: number;
  emit: (event: SessionEvent) => void | Promise<void>;
}

/**
 * Runs the project's checks, then the criteria's. A failure does not stop the rest, unless it is the install's, after
 * which nothing would mean anything. Rejects when the runner is stopped from outside.
 */
export async function runChecks(request: ChecksRequest): Promise<CheckResult[]> {
  const { runner, projectChecks, criteria, overlays } = request;
  const checks: Check[] = [
    ...checkKindSchema.options
      .flatMap((kind) => projectChecks.filter((check) => check.kind === kind))
      .map(({ kind, command, directory = "" }) => ({ kind, command, directory, criterionId: null, target: null })),
    ...criteria.map(({ id, command, target }) => ({
      kind: "criterion" as const,
      command,
      directory: "",
      criterionId: id,
      target,
    })),
  ];
  const results: CheckResult[] = [];
  for (const check of checks) {
    // Evidence names a commit, so each check must see that commit, whatever the last one did to the files.
    await runner.restoreWorkspace(check.kind === "criterion" ? overlays : []);
    const result = await runCheck(runner, check, request);
    results.push(result);
    if (check.kind === "install" && result.exitCode !== 0) break;
  }
  return results;
}
