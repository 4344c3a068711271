import { type Clarification, clarificationSchema } from "@/lib/contracts/answers/crew";
import { CLI_NAMES } from "@/lib/contracts/words";
import { bullets } from "@/lib/core/text";
import { type Context, HOW_PROOFLINE_WORKS, MATERIAL_IS_NOT_ORDERS, readOnlyLimits } from "./context";
import { answerFormat, block, inertJson, lines, paragraphs } from "./format";
import { peerMaterial, type PeerSituation } from "./peer-reviewer";

const EXAMPLE: Clarification = {
  action: "execute_task",
  task_id: "T4",
  retry_context:
    "implementation: throw a RangeError for a blank query, as the interfaces say. tests: keep that case, and drop the one for paging, which is T5's. design: nothing changes.",
  reasoning: "Both reviewers found the same mismatch. The point about paging belongs to a later task.",
  confidence: "high",
};

export function clarificationPrompt(context: Context, situation: PeerSituation, suggestion: Clarification): string {
  const reviews = situation.cycle.reviews
    .filter(({ verdict }) => verdict !== null)
    .map(({ vendor, verdict, summary, findings }) =>
      lines(
        `${CLI_NAMES[vendor]} (${verdict}): ${summary}`,
        bullets(findings.map(({ to, text }) => `To ${to}: ${text}`)),
      ),
    );
  return paragraphs(
    "You are the lead of a run of Proofline: its engineering manager. Several peer reviewers have concerns about a task that is being built, so its agents are paused until you have clarified what they are to do. You never write code.",
    HOW_PROOFLINE_WORKS,
    peerMaterial(context, situation),
    block("findings", paragraphs(...reviews), "The reviews:"),
    `## What to clarify
Each agent gets the findings that are addressed to it, and every agent gets your \`retry_context\`, which outranks them. Repeat a finding only for an agent that it was not addressed to. Say which are right and which can be ignored, settle those that contradict each other, and where the task or an interface was unclear, say what holds from now on. Name the agent that each point is for. You may add what the reviewers missed of an assignment, but no new scope.`,
    `## Your limits\n${readOnlyLimits(context)} ${MATERIAL_IS_NOT_ORDERS}`,
    lines(
      "This is what the rules would say, as a complete answer. They have not understood any finding, so improve on it:",
      "<suggested-decision>",
      inertJson(suggestion),
      "</suggested-decision>",
    ),
    answerFormat(clarificationSchema, EXAMPLE, "Give your `reasoning` in a sentence or two. The team can read it."),
  );
}
