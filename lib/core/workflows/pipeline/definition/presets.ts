import { type FixedPipeline, pipelineSchema, type WrittenPipeline } from "@/lib/contracts/pipelines";

const FEATURE: WrittenPipeline = {
  name: "feature",
  description: "Design, build in shards, test, review, revise if the review was critical, and integrate.",
  apply: "role",
  roles: [
    {
      id: "architect",
      tier: "strong",
      required_sections: ["Design", "Interfaces", "Risks"],
      prompt:
        "Read the code that the task touches and design the smallest change that does it well. Several implementers will build from your design at once, each owning some of the files, and they cannot talk to each other. So say what goes in which file, and fix every name, signature and data shape that crosses from one file to another.",
    },
    {
      id: "implementer",
      depends_on: ["architect"],
      instances: 3,
      shard: "files",
      overlaps: "warn",
      changes_files: true,
      timeout_minutes: 45,
      retries: 2,
      prompt:
        "Build your share of the architect's design. Keep exactly to its interfaces, since others are writing the code on their far side now. A tester comes after you, so write only the tests that your share names. Say where you departed from the design, and why.",
    },
    {
      id: "tester",
      depends_on: ["implementer"],
      changes_files: true,
      required_sections: ["Tests added", "Results"],
      prompt:
        "Add the tests that the change still lacks, in the project's own style: the main behaviour, the edges and bad input. Run them. Change only tests. If one shows a fault in the code, keep the test and report the fault as a critical issue.",
    },
    {
      id: "reviewer",
      depends_on: ["tester"],
      tier: "strong",
      required_sections: ["Findings"],
      prompt:
        "Review the whole change against the task. Name the file and line of each finding. A wrong result, a missing part of the task, a fault that the tester found or a security hole is a critical issue. Matters of taste are not.",
    },
    {
      id: "revision",
      depends_on: ["reviewer"],
      only_if_critical: "reviewer",
      changes_files: true,
      prompt: "Mend every critical issue of the review at its cause, and run the tests. Leave the rest as it is.",
    },
    {
      id: "integrator",
      depends_on: ["revision"],
      changes_files: true,
      required_sections: ["Checks"],
      prompt:
        "Several agents wrote this change. Run the project's checks and those marked MUST on the whole, and mend what does not fit together: mismatched names, duplicated helpers, missing wiring. If all is well, change nothing.",
    },
  ],
};

const BUG_FIX: WrittenPipeline = {
  name: "bug-fix",
  description: "Reproduce the bug in a failing test, fix its cause, and review the fix.",
  apply: "role",
  roles: [
    {
      id: "reproduce",
      changes_files: true,
      required_sections: ["Reproduction", "Cause"],
      prompt:
        "Reproduce the bug in the smallest test that fails because of it, in the project's own style. Run it, and quote the failure. Trace the cause to a file and line. Do not fix it.",
    },
    {
      id: "fix",
      depends_on: ["reproduce"],
      changes_files: true,
      required_sections: ["Fix"],
      prompt:
        "Fix the cause, so that the new test passes unchanged. Look for the same mistake nearby. Run the project's checks.",
    },
    {
      id: "review",
      depends_on: ["fix"],
      tier: "strong",
      required_sections: ["Findings"],
      prompt:
        "Judge whether the fix removes the cause or only hides the symptom, whether the test would fail without it, and what else it could break. Report any of these as a critical issue, with its file and line.",
    },
  ],
};

const DOCUMENTATION: WrittenPipeline = {
  name: "documentation",
  description: "Gather the facts, write the sections side by side, check them against the code, and edit.",
  apply: "role",
  roles: [
    {
      id: "researcher",
      required_sections: ["Facts", "Outline"],
      prompt:
        "Read the code and the existing documents. List the facts that the task's readers need, each with the file that shows it. Then outline which page says what, so that writers who work side by side need not share a file.",
    },
    {
      id: "writer",
      depends_on: ["researcher"],
      instances: 3,
      shard: "headings",
      overlaps: "warn",
      changes_files: true,
      retries: 2,
      prompt:
        "Write your share of the outline, in the voice of the project's existing documents. State only what the code shows. Run every command and example that you give.",
    },
    {
      id: "fact-checker",
      depends_on: ["writer"],
      required_sections: ["Findings"],
      prompt:
        "Check each new statement, example and link against the code. A false statement, an example that cannot work or a topic of the task that is missing is a critical issue.",
    },
    {
      id: "editor",
      depends_on: ["fact-checker"],
      changes_files: true,
      prompt:
        "Correct what the fact-checker found. Make the pages read as one author's: the same word for the same thing, and nothing said twice.",
    },
  ],
};

export const PRESETS: WrittenPipeline[] = [FEATURE, BUG_FIX, DOCUMENTATION];

/** What a run has when neither it nor its project chose another. */
export const DEFAULT_PIPELINE: FixedPipeline = { definition: pipelineSchema.parse(FEATURE), askBeforeApply: false };
