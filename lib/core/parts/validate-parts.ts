import type { Decomposition, Grouping } from "@/lib/contracts/answers/parts";
import { MAX_CONTEXT_LENGTH } from "../briefs/limits";
import { repeated } from "../intake/validate-criteria";
import { listed } from "../text";

/** In characters. Every role of a part is given all of it. */
export const MAX_GROUP_LENGTH = 200_000;
const MOST_NAMED = 20;

export function dependencyErrors({ parts }: Grouping | Decomposition): string[] {
  return parts.flatMap(({ depends_on }, index) =>
    depends_on
      .filter((other) => other > index)
      .map((other) => `Part ${index + 1} depends on part ${other}, and may depend only on parts before it.`),
  );
}

/** Each section must be in exactly one part, or be context. */
export function groupingErrors(sectionLengths: number[], grouping: Grouping): string[] {
  const { context, parts } = grouping;
  const placed = [...context, ...parts.flatMap(({ sections }) => sections)];
  const isPlaced = new Set(placed);
  const lengthOf = (sections: number[]) => sections.reduce((sum, number) => sum + (sectionLengths[number - 1] ?? 0), 0);
  return [
    ...about(
      "Left out",
      sectionLengths.map((_, index) => index + 1).filter((number) => !isPlaced.has(number)),
    ),
    ...about("Given more than once", repeated(placed.map(String)).map(Number)),
    ...about(
      "Not in the brief",
      [...isPlaced].filter((number) => number > sectionLengths.length),
    ),
    ...parts.flatMap(({ sections }, index) =>
      sections.length > 1 && lengthOf(sections) > MAX_GROUP_LENGTH
        ? [`Part ${index + 1} has ${lengthOf(sections)} characters, and may have ${MAX_GROUP_LENGTH} at most.`]
        : [],
    ),
    ...(lengthOf(context) > MAX_CONTEXT_LENGTH
      ? [`The context has ${lengthOf(context)} characters, and may have ${MAX_CONTEXT_LENGTH} at most.`]
      : []),
    ...dependencyErrors(grouping),
  ];
}

function about(fault: string, sections: number[]): string[] {
  if (sections.length === 0) return [];
  const rest = sections.length > MOST_NAMED ? [`${sections.length - MOST_NAMED} more`] : [];
  const named = listed([...sections.slice(0, MOST_NAMED).map(String), ...rest]);
  return [`${fault}: ${sections.length === 1 ? "section" : "sections"} ${named}.`];
}
