import type { GatherAnswer } from "@/lib/contracts/answers/gather";
import type { ProposerAnswer } from "@/lib/contracts/answers/proposer";
import type { ReviewAnswer } from "@/lib/contracts/answers/reviewer";
import type { Script, SessionStart } from "../sessions";
import { answer, lasting, narrating, shell, type Step } from "../steps";
import { CRITERIA } from "./criteria";
import { executorSteps } from "./executor";
import { leadSteps } from "./lead";
import { PLAN } from "./plan";
import { testerSteps } from "./tester";

const NARRATED_STEP_MS = 800;
const QUIET_STEP_MS = 300;

const REVIEWS: Record<string, Pick<ReviewAnswer, "summary" | "suggestions">> = {
  T1: { summary: "A small, clear base. Errors leave from one place, and bodies are bounded.", suggestions: [] },
  T2: {
    summary: "The store, the validation and the routes are kept apart, and tests cover good and bad input.",
    suggestions: ["Shortening the same address twice could reuse its code."],
  },
  T3: { summary: "The form is labelled, works without scripts and escapes what it shows.", suggestions: [] },
};

const REQUIREMENTS: GatherAnswer = {
  open: ["A long address becomes a short link, through a page or an API.", "A short link redirects to its address."],
  hidden: ["Addresses such as javascript: would make links unsafe, so only web pages get one."],
  unknown: ["Whether links must outlive a restart. They are assumed not to."],
  questions: [],
};

const PROPOSAL: ProposerAnswer = {
  milestone_complete: true,
  commit_message: "Build a link shortener with an API and a page",
  summary: "Long addresses can be shortened from the page or the API, and only web pages get a link.",
  improvements: ["Keep links on disk, so that they survive a restart."],
  learnings: [
    "A URL parser accepts javascript:, data: and file: addresses. Check the protocol against a list as well.",
  ],
};

function approval(review: Partial<ReviewAnswer>): Step {
  const clean = { score: 4, critical_issues: [], suggestions: [], security_concerns: [], summary: "Nothing to add." };
  return answer({ ...clean, ...review } satisfies ReviewAnswer);
}

function paced(stepsFor: (session: SessionStart) => Step[]): (session: SessionStart) => Step[] {
  return (session) => stepsFor(session).map((step) => lasting(step.narration ? NARRATED_STEP_MS : QUIET_STEP_MS, step));
}

/** Each phase starts its own server, on any worker, so a session's steps follow from its role, task and prompt alone. */
export const demoScript: Script = {
  triage: paced(() => [answer({ complexity: "moderate", reasoning: "A small new app: a server, an API and a page." })]),
  gather: paced(() => [answer(REQUIREMENTS)]),
  tester: paced(testerSteps),
  criteria: paced(() => [
    narrating("I will see what there is to build on.", shell("ls -A && node --version")),
    narrating("Nothing yet. Each check will start the real server and use it from outside.", answer(CRITERIA)),
  ]),
  planner: paced(() => [
    narrating("Three tasks, each on top of the last: the server, the API, the page.", answer(PLAN)),
  ]),
  executor: paced(executorSteps),
  reviewer: paced(({ task }) => [
    narrating("I have read the change. I will run its tests too.", shell("npm test")),
    approval(REVIEWS[task ?? ""] ?? {}),
  ]),
  security: paced(() => [approval({ summary: "No secrets, no queries and no dependencies. Input is bounded." })]),
  proposer: paced(() => [narrating("Every task has merged, and one mistake is worth remembering.", answer(PROPOSAL))]),
  lead: paced(leadSteps),
};
