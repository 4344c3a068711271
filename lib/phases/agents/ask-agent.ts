import { readAnswer } from "@/lib/agents/answers/read-answer";
import { CLI_NAMES } from "@/lib/contracts/words";
import { counted, oneLine } from "@/lib/core/text";
import { log } from "@/lib/platform/log";
import { keyAsSecrets } from "@/lib/platform/redact";
import { Dialogue } from "./dialogue";
import { listErrors, reaskPrompt } from "./follow-ups";
import { presentable } from "./reporter";
import type { AgentReply, AgentRequest } from "./request";

export type { AgentReply, AgentRequest } from "./request";

/** Codex refuses a longer prompt, and Gemini CLI cuts a much longer one short. */
const MAX_PROMPT_LENGTH = 1_000_000;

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
    const detail = presentable(
      `${CLI_NAMES[request.provider.vendor]} could not be run: ${cause}`,
      keyAsSecrets(request.provider.apiKey),
    );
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

  for (let asked = 1; ; asked++) {
    const { id, ending, secrets } = await dialogue.say(prompts);
    if (ending.type !== "answered") return ending;
    await request.onAnswer({ id, answer: presentable(ending.text, secrets, Infinity) });

    const read = readAnswer(ending.text, request, secrets);
    if ("answer" in read) return { type: "answered", answer: read.answer };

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
