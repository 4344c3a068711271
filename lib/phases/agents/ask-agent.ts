import { readAnswer } from "@/lib/agents/answers/read-answer";
import { CLI_NAMES } from "@/lib/contracts/words";
import { counted, oneLine } from "@/lib/core/text";
import { log } from "@/lib/platform/log";
import { keyAsSecrets } from "@/lib/platform/redact";
import { Dialogue, MAX_REPAIRS } from "./dialogue";
import { listErrors, reaskPrompt } from "./follow-ups";
import { presentable } from "./reporter";
import type { AgentReply, AgentRequest } from "./request";
import { judgedBlind } from "./tool-calls";

/** Codex refuses a longer prompt, and Gemini CLI cuts a much longer one short. */
const MAX_PROMPT_LENGTH = 1_000_000;

const STILL_BLIND = `Every tool call failed, even after ${MAX_REPAIRS} repairs, so there is no verdict.`;

/** Puts one question to one agent. Never rejects: whatever goes wrong is an ending, and the work can still be saved. */
export async function askAgent<Answer>(request: AgentRequest<Answer>): Promise<AgentReply<Answer>> {
  const dialogue = new Dialogue(request);
  const saveConversation: AgentReply<Answer>["saveConversation"] = () => dialogue.save();
  try {
    return { ending: await askUntilUsable(request, dialogue), saveConversation };
  } catch (error) {
    if (request.signal.aborted) return { ending: { type: "stopped" }, saveConversation };

    log.error({ err: error, role: request.role }, "An agent could not be run");
    const cause = error instanceof Error ? error.message : String(error);
    const detail = presentable(`${CLI_NAMES[request.provider.vendor]} could not be run: ${cause}`, [
      ...request.session.secrets,
      ...keyAsSecrets(request.provider.apiKey),
    ]);
    return { ending: { type: "ours", detail }, saveConversation };
  }
}

async function askUntilUsable<Answer>(
  request: AgentRequest<Answer>,
  dialogue: Dialogue,
): Promise<AgentReply<Answer>["ending"]> {
  if (request.prompt.length > MAX_PROMPT_LENGTH) {
    const sizes = `${request.prompt.length} characters, and the limit is ${MAX_PROMPT_LENGTH}`;
    return { type: "gave_up", detail: `The prompt is too long: it has ${sizes}.` };
  }

  await dialogue.restore();
  let prompts = { continuing: request.resume?.prompt ?? request.prompt, afresh: request.prompt };

  let asked = 0;

  for (;;) {
    const { id, ending, secrets } = await dialogue.say(prompts);
    if (ending.type !== "answered" && ending.type !== "gave_up") return ending;
    if (ending.type === "answered") await request.onAnswer({ id, answer: presentable(ending.text, secrets, Infinity) });

    const read = ending.type === "answered" ? readAnswer(ending.text, request, secrets) : ending;
    if (request.approves && judgedBlind(dialogue.calls, !("answer" in read) || request.approves(read.answer))) {
      if (!(await dialogue.repair({ cause: "tools_failed" }))) return { type: "unreadable", detail: STILL_BLIND };
      prompts = { continuing: request.prompt, afresh: request.prompt };
      continue;
    }
    if ("answer" in read) return { type: "answered", answer: read.answer };
    if (!("errors" in read)) return read;

    asked += 1;
    const errors = listErrors(read.errors);
    if (asked > request.reasks) {
      return { type: "unreadable", detail: `No usable answer in ${counted(asked, "try", "tries")}:\n${errors}` };
    }
    await request.emit({
      type: "notice",
      text: `Asking again, because the answer could not be used: ${oneLine(read.errors.join(" "), 300)}`,
    });
    prompts = { continuing: reaskPrompt(errors), afresh: `${request.prompt}\n\n${reaskPrompt(errors)}` };
  }
}
