import { isTestCase } from "@/lib/core/checks/test-paths";
import type { CheckResult, WeakenedTest } from "@/lib/core/phase";
import { listed, mentions, oneLine } from "@/lib/core/text";
import type { LostTest } from "./compare-tests";
import type { Change, Touch } from "./touches";

const FILES_NAMED = 10;
const WHAT_HAPPENED: Record<LostTest["how"], string> = {
  vanished: "no longer runs",
  skipped: "is now skipped",
  edited: "passes only as edited",
};

/** The changed files that hold the test or its snapshot, or else those that it may lean on. */
export function culpritsOf({ name, how }: LostTest, changes: Change[], touches: Touch[]): Change[] {
  const touched = touches.map(({ change }) => change);
  // A test can vanish from a source file, but only what was put back can be why one passes as edited.
  const suspects = how === "edited" ? touched : changes;
  const title = (name.split(/ > |::/).at(-1) ?? name).replace(/\[.*\]$/, "");
  const holdsTitle = ({ before }: Change) => mentions(before ?? "", title);
  const quotesTitle = ({ before }: Change) => [..."\"'`"].some((quote) => before?.includes(quote + title + quote));
  const lostTitle = ({ after }: Change) => !mentions(after ?? "", title);

  const guesses = [
    suspects.filter(({ headPath }) => name.startsWith(`${headPath} > `)),
    suspects.filter((change) => quotesTitle(change) && lostTitle(change)),
    touched.filter(quotesTitle),
    suspects.filter((change) => holdsTitle(change) && lostTitle(change)),
    touched.filter(holdsTitle),
    suspects.filter(holdsTitle),
    touched.filter(({ headPath }) => !isTestCase(headPath)),
    touched,
    suspects.filter(({ status }) => status !== "added"),
  ];
  return guesses.find((guess) => guess.length > 0) ?? suspects;
}

export function weakenedTest({ name, how }: LostTest, culprits: Change[]): WeakenedTest {
  return blaming(`The test "${oneLine(name, 300)}" ${WHAT_HAPPENED[how]}`, culprits, null);
}

/** For a check that cannot be read test by test. `restored` is how it ended with `culprits` put back. */
export function weakenedCheck({ kind, command, note }: CheckResult, culprits: Change[]): WeakenedTest {
  return blaming(`The ${kind} check (${oneLine(command, 200)}) passes only as edited`, culprits, note);
}

function blaming(statement: string, culprits: Change[], note: string | null): WeakenedTest {
  const paths = [...new Set(culprits.map(({ basePath, path }) => basePath ?? path))];
  const files = paths.length > FILES_NAMED ? [...paths.slice(0, FILES_NAMED), "others"] : paths;
  const cause = files.length > 0 ? `, through the change to ${listed(files)}` : "";
  return { finding: `${statement}${cause}.${note ? ` Without that change: ${note}` : ""}`, paths };
}
