import { detectApp, type WebApp } from "@/lib/checks/detect-app";
import { answers, isNoWebApp, judgeVisit, notProven } from "@/lib/core/milestones/app-visit";
import type { CheckResult } from "@/lib/core/phase";
import { writeBlob } from "@/lib/git/objects";
import { pinObject } from "@/lib/git/pins";
import type { Session } from "@/lib/sessions/session";
import { runIn } from "../checks/run-in";
import { filesAt, projectChecksAt } from "../project-checks";
import { inSession, type Work } from "../work";
import { withTools } from "./tools";
import { type Visit, visitApp } from "./visit-app";

const MAX_START_SECONDS = 90;

/** Reads the commit's files, and runs nothing. */
export async function appAt(work: Work, commit: string): Promise<WebApp | null> {
  const [files, checks] = await Promise.all([filesAt(work, commit), projectChecksAt(work, commit)]);
  const directories = checks.flatMap(({ directory }) => directory ?? []);
  return detectApp(files, directories);
}

/** Null when it turns out to be no web app. Leaves the checkout installed and built, and the app stopped. */
export async function checkApp(work: Work, session: Session, commit: string, app: WebApp): Promise<CheckResult | null> {
  const { emit } = work;
  const check = { kind: "app", criterionId: null, ...app } as const;
  const blank = {
    ...check,
    commit,
    value: null,
    report: null,
    flaky: false,
    ownFault: null,
    screenshots: [],
    toolchains: session.environment.versions,
  };

  const failedInstall = await prepare(work, session, commit);
  if (failedInstall) {
    const { exitCode, output, durationMs } = failedInstall;
    return { ...blank, exitCode, output, durationMs, ...notProven("The install failed, so the app was not started.") };
  }

  await emit({ type: "check.started", kind: "app", criterionId: null, command: app.command });
  const startedAt = performance.now();
  const visit = await visitApp(session, app, {
    seconds: secondsToStart(work),
    onOutput: (text) => emit({ type: "check.output", text }),
  });
  const durationMs = Math.round(performance.now() - startedAt);
  // An app that answers is stopped by us, so its visit gives the exit code.
  const exitCode = visit.reply ? Number(!answers(visit)) : visit.exitCode;

  const judgement = isNoWebApp(visit) ? null : await judgeVisit(visit, () => failsOnBase(work, commit));
  await emit({ type: "check.ended", verdict: judgement?.verdict ?? "inconclusive", exitCode, durationMs });
  if (!judgement) return null;
  return { ...blank, ...judgement, exitCode, durationMs, output: visit.output, screenshots: await keep(work, visit) };
}

function secondsToStart({ checkTimeoutSeconds }: Work): number {
  return Math.min(checkTimeoutSeconds, MAX_START_SECONDS);
}

/** Returns the install that failed, if one did. A failed build is the gate's business: the app may start without it. */
async function prepare(work: Work, session: Session, commit: string): Promise<CheckResult | null> {
  const checks = await projectChecksAt(work, commit);
  for (const check of ["install", "build"].flatMap((kind) => checks.filter((check) => check.kind === kind))) {
    const result = await runIn(work, session, commit, check);
    if (check.kind === "install" && result.exitCode !== 0) return result;
  }
  return null;
}

/** False where the base was no web app: an app that the run brought in has to answer. */
async function failsOnBase(work: Work, commit: string): Promise<boolean> {
  const base = work.state.run.baseCommit;
  if (base === commit) return true;
  const app = await appAt(work, base);
  if (!app) return false;

  const silent = { ...work, emit: () => undefined };
  return inSession(silent, { commit: base, writable: true }, async (session) => {
    if (await prepare(silent, session, base)) return false;
    const visit = await visitApp(withTools(session), app, { seconds: secondsToStart(work), onOutput: silent.emit });
    return !answers(visit) && !isNoWebApp(visit);
  });
}

async function keep({ repository, lease }: Work, { screenshots }: Visit): Promise<CheckResult["screenshots"]> {
  const kept = [];
  for (const { name, png } of screenshots) {
    const blob = await writeBlob(repository, png);
    await pinObject(repository, lease.runId, blob);
    kept.push({ name, blob });
  }
  return kept;
}
