import type { Pipeline, Role } from "@/lib/contracts/pipelines";
import { outlineOf, titleAt } from "../../briefs/outline";
import { cardsOf, diffOf } from "./board";
import { ancestorsOf, roleNamed } from "./definition/graph";
import type { Board, Card } from "./state";

/** The cards of the roles that `role` depends on. A role that was skipped hands on what it would have been given. */
export function cardsBefore(pipeline: Pipeline, board: Board, role: Role): Card[] {
  const roles = new Set(role.depends_on);
  for (const id of roles)
    if (board.skipped.includes(id)) for (const earlier of roleNamed(pipeline, id).depends_on) roles.add(earlier);
  return [...roles].flatMap((id) => cardsOf(board, id));
}

/** The cards of earlier roles whose diffs are not in the snapshot, and so can be shown to `role` only as text. */
export function cardsHeldBefore(pipeline: Pipeline, board: Board, role: Role): Card[] {
  const earlier = ancestorsOf(pipeline, role);
  return board.cards.filter((card) => earlier.has(card.role) && card.status === "held" && diffOf(card));
}

/** What is wrong with an output, in words that its author can act on. */
export function sectionErrors({ required_sections: required }: Role, output: string): string[] {
  const titles = new Set(titlesIn(output));
  return required
    .filter((title) => !titlesIn(`## ${title}`).every((wanted) => titles.has(wanted)))
    .map((title) => `output: It needs a section under the Markdown heading "## ${title}".`);
}

/** Without capitals, inline marks, a number in front or a colon behind. */
function titlesIn(text: string): string[] {
  const headings = outlineOf(text).seams.filter(({ heading }) => heading !== undefined);
  return headings.map((seam) =>
    titleAt(text, seam)
      .toLowerCase()
      .replace(/^#+\s*|^\d+[.)]\s*|\s*:$/g, ""),
  );
}
