import type { WebApp } from "@/lib/checks/detect-app";
import { testerAnswerSchema } from "@/lib/contracts/answers/tester";
import { milestoneOf } from "@/lib/core/lookup";
import type { CheckResult, Outcome } from "@/lib/core/phase";
import { testerPrompt } from "@/lib/prompts/tester";
import type { Session } from "@/lib/sessions/session";
import { consult, interrupted, keepConversation } from "../consult";
import { promptContext } from "../prompt-context";
import { appAt, checkApp } from "../tryout/check-app";
import { APP_PORT, TOOLS, withTools } from "../tryout/tools";
import { finished, inSession, type PhaseRunner, type Work } from "../work";

const LIMITS = { maxTurns: 40, minutes: 20 };

const CONTINUATION =
  "Your session was interrupted. The checkout is fresh, your files are gone and the app is stopped. Start it again, go on from where you stopped, and end with the JSON object that was asked for.";

export const tryout: PhaseRunner<"tryout"> = async (work) => {
  const { commit } = work.phase.spec;
  const app = await appAt(work, commit);
  if (!app) return finished({ checks: [], tester: null });

  return inSession(work, { commit, writable: true }, async (bare) => {
    const session = withTools(bare);
    // The engine's evidence is complete before the tester can touch the checkout.
    const check = await checkApp(work, session, commit, app);
    if (check?.verdict !== "pass") return finished({ checks: check ? [check] : [], tester: null });
    return askTester(work, session, app, check);
  });
};

async function askTester(
  work: Work<"tryout">,
  session: Session,
  app: WebApp,
  check: CheckResult,
): Promise<Outcome<"tryout">> {
  const prompt = testerPrompt(await promptContext(work, LIMITS.maxTurns), {
    milestone: milestoneOf(work.state, work.phase),
    app: { ...app, port: APP_PORT, visit: check.note },
    browserModule: check.screenshots.length > 0 ? `${TOOLS}/browser.mjs` : null,
  });
  const question = { ...LIMITS, prompt, schema: testerAnswerSchema, continuation: CONTINUATION };
  const reply = await consult(work, session, { ...question, approves: ({ findings }) => findings.length === 0 });
  const { ending } = reply;
  switch (ending.type) {
    case "answered":
      return finished({ checks: [check], tester: ending.answer });
    // A tester proves nothing, so the run does not wait for one that has nothing to say.
    case "limit":
    case "gave_up":
    case "unreadable":
      await work.emit({ type: "notice", text: `The tester gave no usable answer. ${ending.detail}` });
      return finished({ checks: [check], tester: null });
    case "ours":
      return interrupted(ending);
    default:
      return interrupted(ending, { commit: null, conversation: await keepConversation(work, reply) });
  }
}
