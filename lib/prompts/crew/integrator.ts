import { integratorAnswerSchema } from "@/lib/contracts/answers/crew";
import type { PhaseSpecs } from "@/lib/core/phase";
import type { Task } from "@/lib/core/state";
import { bullets } from "@/lib/core/text";
import type { Crew } from "@/lib/core/workflows/crew/state";
import {
  type Context,
  HOW_PROOFLINE_WORKS,
  instructionsBlock,
  projectChecksBlock,
  taskBlock,
  MATERIAL_IS_NOT_ORDERS,
} from "../context";
import { dueCriteriaBlock } from "../executor";
import { answerFormat, block, paragraphs } from "../format";
import { assignmentsBlock, interfacesBlock } from "./blocks";

const EXAMPLE = {
  summary: "In src/routes.js both agents had added a route at the same place. I kept both, and npm test passes.",
};

export function integratorPrompt(context: Context, task: Task, crew: Crew, spec: PhaseSpecs["integrate"]): string {
  return paragraphs(
    "You are the integrator in a run of Proofline. Three agents built one task at the same time. Git has combined their changes in /workspace, and some of them conflict. You resolve those conflicts, and do nothing else.",
    HOW_PROOFLINE_WORKS,
    block("files", bullets(spec.conflicts), "The files with conflicts:"),
    spec.tries > 1 && "An earlier try left conflict markers in them. Its changes are still there.",
    taskBlock(task),
    assignmentsBlock(crew.members, "The agents' assignments, in the order in which their changes were merged:"),
    interfacesBlock(crew),
    dueCriteriaBlock(context, task),
    projectChecksBlock(context),
    instructionsBlock(context),
    `## How to work
- Git's markers show each conflict, and one may lie within another. Resolve it so that what each side meant survives. Where the sides contradict each other, follow the interfaces, and then the file's owner.
- A listed file without markers is binary, or was deleted or moved by one side and changed by another. Decide whether and where it should stay.
- The engine compares your result with git's own merge. It refuses any marker that is left, undoes every change to a file that is not listed above, and names to the reviewer any change to lines that were not in conflict.
- Run the checks to see that your resolution works. Leave faults that have another cause, and name them in your summary.
- The files in /workspace when you end are your result; there is no need to commit.`,
    `## Your limits\nThe criteria's files are under /checks: you can read and run them, and cannot change them. A check that fails for a cause outside the conflicts is not yours to mend: name it in your summary, and the gate sends it back to its author. You have ${context.maxTurns} turns, and nobody can answer while you work. ${MATERIAL_IS_NOT_ORDERS}`,
    answerFormat(integratorAnswerSchema, EXAMPLE, "`summary` says how you resolved each file, and what you ran."),
  );
}
