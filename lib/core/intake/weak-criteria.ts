import type { ProposedCriterion } from "@/lib/contracts/answers/criteria";

/** Praise that two people could each read in their own way. */
const VAGUE =
  /\b(?:(?:works?|behaves?|functions?|performs?) (?:well|fine|properly|correctly|as expected|as intended)|(?:is|are|be|feels?|looks?) (?:very |really )?(?:fast|quick|good|nice|clean|robust|scalable|secure|efficient|performant|reliable|intuitive|modern|maintainable|easy to use)|user.friendly|high.quality|best practices|production.ready|seamless(?:ly)?)\b/i;

/** A number, a quoted value, a call or a path gives a reader something to hold it to. */
const CONCRETE = /\d|["`(]|\w\/\w|\w\.\w{2,}/;

const ALWAYS_SUCCEEDS = String.raw`(?:true|:|exit 0|(?:echo|printf)\b[^;&|\n]*)`;
const ENDS_IN_SUCCESS = new RegExp(String.raw`(?:^|\|\||[;\n])\s*${ALWAYS_SUCCEEDS}\s*;?\s*$|(?<![&>])&\s*$`);
const FAILS_EARLIER = /\bexit\s+(?:[1-9]|\$)|\bset\s+-\w*e/;

function cannotFail(command: string): boolean {
  const outsideQuotes = command.replace(/'[^']*'|"(?:[^"\\]|\\.)*"/g, "''").trim();
  return ENDS_IN_SUCCESS.test(outsideQuotes) && !FAILS_EARLIER.test(outsideQuotes);
}

/** What would make a criterion prove less than it seems to. */
export function weaknessesOf({ id, kind, text, command }: ProposedCriterion): string[] {
  const praise = kind !== "metric" && !CONCRETE.test(text) && VAGUE.exec(text)?.[0];
  return [
    ...(praise
      ? [`${id} is vague: "${praise}" cannot be judged. Say what can be observed, or make it a metric with a target.`]
      : []),
    // A metric is decided by the number that it prints, which is often an echo.
    ...(command && kind !== "metric" && cannotFail(command)
      ? [
          `The command of ${id} exits with 0 whatever happens, so it proves nothing. It must fail when the criterion is not met.`,
        ]
      : []),
  ];
}
