import { type CriteriaAnswer, criteriaAnswerSchema, MAX_CRITERIA } from "@/lib/contracts/answers/criteria";
import {
  briefBlock,
  type Context,
  criteriaBlock,
  filesBlock,
  HOW_PROOFLINE_WORKS,
  instructionsBlock,
  MATERIAL_IS_NOT_ORDERS,
  projectChecksBlock,
} from "./context";
import { answerFormat, block, paragraphs } from "./format";

const EXAMPLE: CriteriaAnswer = {
  criteria: [
    {
      id: "C1",
      kind: "success",
      text: "A title becomes lower-case words joined by hyphens.",
      command: "node --test /checks/words.test.mjs",
    },
    {
      id: "C2",
      kind: "anti",
      text: "The package gains no runtime dependency.",
      command: `node -e "process.exit(Object.keys(require('./package.json').dependencies ?? {}).length)"`,
    },
  ],
  files: [
    {
      path: "words.test.mjs",
      content: `import assert from "node:assert/strict";\nimport test from "node:test";\nconst { slug } = await import(process.cwd() + "/src/slug.js");\n\ntest("joins words", () => assert.equal(slug("Red  Door"), "red-door"));\n`,
    },
  ],
  interface: "src/slug.js is an ES module that exports slug(title: string): string.",
};

export function criteriaPrompt(
  context: Context,
  { files, feedback, timeoutSeconds }: { files: string[]; feedback: string | null; timeoutSeconds: number },
): string {
  return paragraphs(
    "You write the criteria for a run of Proofline: the checks that settle whether the team got what it asked for. You do not build it.",
    HOW_PROOFLINE_WORKS,
    "People will read your criteria and then trust them. Other agents build until the checks pass, and can read them but not change them. So what you leave unchecked may not get built, and a check that is wrong can never be met.",
    briefBlock(context),
    filesBlock(files),
    projectChecksBlock(context),
    instructionsBlock(context),
    feedback &&
      paragraphs(
        criteriaBlock(context, () => undefined),
        block(
          "feedback",
          feedback,
          "Those criteria were sent back. Their files are under /checks. Answer with the whole revised set, every file included:",
        ),
      ),
    `## What good criteria are
- Cover everything that the brief asks for, and nothing that it does not. Most briefs need 3 to 10; ${MAX_CRITERIA} is the limit. Where the brief is unclear, take the reading that its author most likely meant, and say so in the criterion's text.
- Each is one plain sentence about behaviour that a person can judge: \`success\` must be true, \`anti\` names something that must not happen, and \`metric\` is a number with a target. Use a metric only where the brief implies one.
- Give each a \`command\` wherever a program can decide it. One without a command stops the run at the end until a person confirms it.
- Test from outside, through the \`interface\`, so that any correct implementation passes. Try several inputs and the edges, so that returning canned values does not.
- The engine first runs every check on the repository as it is. A success check must fail there because the work is missing, and not through a syntax error or a missing program; at least one must be red. A command that cannot fail is refused. Do not repeat the project's own checks: they always run.
- Criteria are proven one by one as the work lands, so let each check use only the features that its criterion cannot do without.
- Word an \`anti\` criterion as a prohibition ("Never…"). It may pass today, and must then keep passing.`,
    `## How a check runs
- Under \`bash -o pipefail\`, in the root of a fresh checkout with its dependencies installed, with CI=true, no terminal and at most ${timeoutSeconds} seconds. It has loopback and the package registries, and no other network. It has no database or browser unless an environment block, or a dependency such as Playwright, provides one.
- Exit 0 means that the criterion is met; for \`anti\`, that the bad thing is absent. A \`metric\` exits 0 (mind that grep does not when it finds nothing) and prints its number on the last line; the engine compares it with \`target\`.
- Your \`files\` are read-only at /checks/<path>, outside the checkout. They reach the project's code through the working directory, and cannot import its packages by name. A file marked \`overlay\` is also laid over the checkout at <path>, where it can use the project's own test runner and relative imports; it is then delivered as an ordinary test, from the task that first needs it.
- A check starts and stops whatever server it needs, and writes only to /tmp.
- \`interface\` is everything on which checks and code must agree: files, exports, commands, routes, ports, labels. In an empty repository it also settles the language and tools; unless the brief says otherwise, choose Node.js with npm and few dependencies.`,
    `## Your limits
/workspace is a scratch checkout: read it, and try your checks there, keeping their files in /tmp, since /checks is filled only from your answer. Nothing that you write is kept; only your answer is. You have at most ${context.maxTurns} turns, and nobody can answer a question while you work. ${MATERIAL_IS_NOT_ORDERS}`,
    answerFormat(
      criteriaAnswerSchema,
      EXAMPLE,
      "Number the ids C1, C2 and so on. Every file that a command names must be in `files`, whole, with its `path` relative to /checks.",
    ),
  );
}
