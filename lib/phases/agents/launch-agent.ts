import { adapters } from "@/lib/agents/adapters";
import { newId } from "@/lib/platform/ids";
import { keyAsSecrets } from "@/lib/platform/redact";
import { endingOf, type LaunchEnding } from "./ending";
import { openModelLine } from "./model-line";
import { createReporter, presentable } from "./reporter";
import type { Question } from "./request";
import { startCli } from "./start-cli";
import { supervise } from "./supervise";

export interface LaunchOrder {
  prompt: string;
  resumeId: string | null;
  turnsUsed: number;
  deadline: number;
}

export interface Launched {
  id: string;
  ending: LaunchEnding;
  /** Null unless the agent called a tool or answered: before that, a CLI may not even have kept the prompt. */
  resumeId: string | null;
  requests: number;
  secrets: string[];
}

/** Runs a CLI once, behind a gateway of its own. When this returns, its processes are gone and its usage is recorded. */
export async function launchAgent(question: Question, order: LaunchOrder): Promise<Launched> {
  const { session, role, provider, model, signal } = question;
  signal.throwIfAborted();
  const id = newId("session");
  await question.onLaunch({ id, prompt: order.prompt });
  await question.emit({ type: "session.started", role, vendor: provider.vendor, model });

  const line = await openModelLine(question, id, question.maxTurns - order.turnsUsed);
  try {
    const outputSchema = question.outputSchema ?? question.schema;
    const cli = await startCli(session, adapters[provider.vendor], { ...order, model, outputSchema, gateway: line });
    const secrets = [...keyAsSecrets(provider.apiKey), line.token];
    const seen = await supervise(question, {
      cli,
      line,
      reporter: createReporter(id, secrets),
      deadline: order.deadline,
    });
    const ending = endingOf({ ...seen, vendor: provider.vendor, requests: line.requests(), trouble: line.trouble() });
    const shown = "detail" in ending ? { ...ending, detail: presentable(ending.detail, secrets) } : ending;
    return { id, ending: shown, resumeId: seen.resumeId, requests: line.requests(), secrets };
  } finally {
    await line.close();
  }
}
