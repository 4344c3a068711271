import { expect, onTestFinished } from "vitest";
import { executorAnswerSchema } from "@/lib/contracts/answers/executor";
import { resolveModel } from "@/lib/core/models";
import { askAgent } from "@/lib/phases/agents/ask-agent";
import { Freezer } from "@/lib/phases/agents/freezer";
import { newId } from "@/lib/platform/ids";
import { startScriptedModel } from "@/lib/scripted-model";
import { aRepository, commitFiles } from "./repositories";
import { sessionOn } from "./sessions";

export const VENDORS = ["anthropic", "openai", "google"];
export const DONE = { status: "done", summary: "Finished." };
export const PROMPT = "Add multiply(a, b) to the library.";

/**
 * A repository and a scripted model. `launches` holds each launch's steps, and its last entry repeats.
 * Every `ask` opens a new session, as a phase on another worker would.
 */
export async function anAgentBench(vendor, launches, files = { "README.md": "A library.\n" }) {
  const repository = await aRepository();
  const commit = await commitFiles(repository, files);
  const model = await startScriptedModel({ executor: ({ nth }) => launches[nth] ?? launches.at(-1) });
  onTestFinished(async () => {
    await model.stop();
    expect(model.problems).toEqual([]);
  });

  /** `standIn` is a shell script to run in place of the CLI, `args` changes the CLI's, and `prepare` gets the session. */
  async function ask({
    standIn,
    args,
    prepare,
    sessionOptions,
    onEvent,
    signal = new AbortController().signal,
    ...overrides
  } = {}) {
    const { session } = await sessionOn(repository, commit, { signal, ...sessionOptions });
    await prepare?.(session);
    const replaceCli = (launch) => {
      if (!launch.gateway) return {};
      return standIn ? { command: "bash", args: ["-c", standIn] } : { args: args?.(launch.args) ?? launch.args };
    };
    const seen = { events: [], charges: [], prompts: [], answers: [], chunks: [] };

    const reply = await askAgent({
      session: { ...session, start: (launch) => session.start({ ...launch, ...replaceCli(launch) }) },
      role: "executor",
      taskId: "T1",
      provider: { vendor, apiKey: model.key, baseUrl: model.url, trusted: true },
      model: resolveModel(vendor, "standard", {}).model,
      prompt: PROMPT,
      resume: null,
      schema: executorAnswerSchema,
      reasks: 2,
      maxTurns: 10,
      wallTimeMs: 110_000,
      signal,
      emit(event) {
        seen.events.push(event);
        onEvent?.(event);
      },
      meter: {
        authorise: async () => ({ allowed: true, requestId: newId("request") }),
        record: async (_id, usage, estimated) => void seen.charges.push({ ...usage, estimated }),
      },
      freezer: new Freezer(),
      onStream: async (_id, chunks) => void seen.chunks.push(...chunks),
      onLaunch: async (launch) => void seen.prompts.push(launch),
      onAnswer: async (launch) => void seen.answers.push(launch),
      ...overrides,
    });

    return {
      ...reply,
      ...seen,
      session,
      repairs: seen.prompts.flatMap(({ repair }) => repair ?? []),
      rawStream: seen.chunks.map(({ lines }) => lines).join(""),
      eventsOf: (type) => seen.events.filter((event) => event.type === type),
      said: seen.events.map((event) => (event.type === "agent.text" ? event.text : "")).join(""),
      changedFiles: async () => (await session.captureWorkspace({ parent: commit, message: "Work" })).files,
    };
  }

  return { ask, launches: () => model.sessions("executor") };
}
