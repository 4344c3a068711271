import { probeAnswerSchema } from "@/lib/contracts/answers/probe";
import type { PreflightCheck } from "@/lib/contracts/provider-health";
import { resolveModel } from "@/lib/core/models";
import { describeTrouble } from "@/lib/core/recovery/provider";
import { oneLine } from "@/lib/core/text";
import { authoriseStandaloneRequest, recordStandaloneRequest } from "@/lib/engine/standalone/spending";
import { commitTree } from "@/lib/git/commits";
import { createRepository, removeRepository, repositoryOf } from "@/lib/git/repository";
import { git } from "@/lib/git/run-git";
import { PROBE_FILE, probePrompt } from "@/lib/prompts/probe";
import { openSession } from "@/lib/sessions/open-session";
import type { Session } from "@/lib/sessions/session";
import { askAgent } from "../agents/ask-agent";
import { Freezer } from "../agents/freezer";
import type { Unanswered } from "../agents/request";
import { runQuietly } from "../agents/start-cli";
import { watchKey } from "../key-watch";
import { preflight } from "../preflight";
import { openProvider } from "../provider";
import { recordLaunches } from "../record-launches";
import type { StandaloneRunner, StandaloneWork } from "./standalone-work";

type Test = StandaloneWork<"provider_test">;

const LIMITS = { maxTurns: 5, reasks: 0, wallTimeMs: 2 * 60_000 };

/** The preflight, and then one real tool call. It passes an open breaker by, since it is how people find out. */
export const testProvider: StandaloneRunner<"provider_test"> = (work) =>
  inEmptySession(work, async (session) => {
    const { ready, checks } = await preflight({ ...work, project: null }, session, work.spec.vendor);
    if (ready) {
      await work.publish({ checks });
      checks.push({ name: "tool", ...(await tryToolCall(work, session)) });
    }
    const failed = checks.find(({ ok }) => !ok);
    return { state: failed ? "failed" : "passed", summary: failed?.detail ?? "It works.", result: { checks } };
  });

async function inEmptySession<Result>(work: Test, use: (session: Session) => Promise<Result>): Promise<Result> {
  const repository = repositoryOf(work.lease.orgId, work.lease.phaseId);
  let session: Session | undefined;
  try {
    await createRepository(repository);
    const tree = await git(repository, ["mktree"], { input: "" });
    const commit = await commitTree(repository, { tree, parents: [], message: "Begin" });
    session = await openSession({ repository, commit, writable: true, criteriaFiles: [], signal: work.signal });
    return await use(session);
  } finally {
    await session?.close();
    await removeRepository(repository);
  }
}

async function tryToolCall(work: Test, session: Session): Promise<Omit<PreflightCheck, "name">> {
  const { lease, spec, signal, emit } = work;
  const agent = { role: "probe", vendor: spec.vendor } as const;
  const key = await watchKey(lease.orgId, agent.vendor);
  const provider = await openProvider({ lease, project: null }, agent.vendor);
  if (typeof provider === "string") return { ok: false, detail: provider };

  const model = { ...resolveModel(agent.vendor, "fast", provider.models), vendor: agent.vendor };
  const spender = { lease, role: agent.role, model };
  const { ending } = await askAgent({
    ...LIMITS,
    ...recordLaunches(lease, agent),
    session,
    role: agent.role,
    taskId: null,
    provider,
    model: model.model,
    meter: key.watching({
      authorise: (estimate) => authoriseStandaloneRequest(spender, estimate),
      record: (...charge) => recordStandaloneRequest(spender, ...charge),
    }),
    prompt: probePrompt(),
    schema: probeAnswerSchema,
    resume: null,
    freezer: new Freezer(),
    signal,
    emit,
  });
  await key.report(ending);
  signal.throwIfAborted();
  if (ending.type !== "answered" && ending.type !== "unreadable") return { ok: false, detail: explain(ending) };

  // The file is the proof, whatever the model says.
  const { ok } = await runQuietly(session, { command: "test", args: ["-f", PROBE_FILE] });
  const did = ok ? "ran a command in the sandbox" : "answered, but did not run the command that it was given";
  return { ok, detail: `The model ${model.model} ${did}.` };
}

function explain(ending: Unanswered): string {
  if (ending.type === "budget") return "The organisation's monthly budget is spent, so no model was called.";
  if (!("detail" in ending)) return "The test was stopped.";
  const detail = oneLine(ending.detail, 500);
  return ending.type === "provider" ? `${describeTrouble(ending)} ${detail}` : detail;
}
