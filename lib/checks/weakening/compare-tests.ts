import type { CheckReport } from "@/lib/core/phase";
import type { Change } from "./touches";

export type Tests = NonNullable<CheckReport["tests"]>;
type Rename = Pick<Change, "headPath" | "path">;

export interface LostTest {
  name: string;
  how: "vanished" | "skipped" | "edited";
}

/** What one check ran on each commit. `restored` is null when there was nothing to put back. */
interface TestRuns {
  base: Tests;
  head: Tests;
  landing: Tests;
  restored: Tests | null;
}

/**
 * The base's tests that the candidate does not honestly pass. One that already failed may go on failing, and one that
 * newly fails is reported by its check.
 */
export function lostTests({ base, head, landing, restored }: TestRuns, renames: Rename[]): LostTest[] {
  const cameWithBase = drawFrom([...base.passed, ...base.failed, ...base.skipped].map(withoutFile), []);
  // An earlier task may have renamed its file.
  const guarded = head.passed.filter((name) => cameWithBase(withoutFile(name)));
  const passes = drawFrom(landing.passed, renames);
  const fails = drawFrom(landing.failed, renames);
  const isSkipped = drawFrom(landing.skipped, renames);
  const passesRestored = drawFrom(restored?.passed ?? [], renames);
  const runsRestored = drawFrom([...(restored?.passed ?? []), ...(restored?.failed ?? [])], renames);
  const takesAnotherName = drawFrom(newShapes(head, landing), []);
  const failsRestored = drawFrom(restored?.failed ?? [], renames);

  // Its failure is gone, and comes back with its old text: the test was changed, and the code was not mended.
  const silenced = head.failed
    .filter((name) => cameWithBase(withoutFile(name)) && !fails(name) && failsRestored(name))
    .map((name): LostTest => ({
      name,
      how: landing.passed.includes(name) ? "edited" : landing.skipped.includes(name) ? "skipped" : "vanished",
    }));

  const lost = guarded.flatMap((name): LostTest[] => {
    if (passes(name)) return !restored || passesRestored(name) ? [] : [{ name, how: "edited" }];
    if (fails(name)) return [];
    if (isSkipped(name)) return [{ name, how: "skipped" }];
    return !runsRestored(name) && takesAnotherName(shapeOf(name)) ? [] : [{ name, how: "vanished" }];
  });
  return [...lost, ...silenced];
}

function withoutFile(name: string): string {
  return name.replace(/^\S+\.\w+ > /, "");
}

/** Some tests put a port, a time or an id into their own name, which is then another on every run. */
function shapeOf(name: string): string {
  return name.replace(/[\da-f]+/gi, (word) => (/\d/.test(word) ? "0" : word));
}

function newShapes(head: Tests, landing: Tests): string[] {
  const known = new Set(head.passed);
  return landing.passed.filter((name) => !known.has(name)).map(shapeOf);
}

/** Names repeat, in different files, so each can be drawn only as often as it is there. */
function drawFrom(names: string[], renames: Rename[]): (name: string) => boolean {
  const left = new Map<string, number>();
  for (const key of names.map((name) => identity(name, renames))) left.set(key, (left.get(key) ?? 0) + 1);
  return (name) => {
    const key = identity(name, renames);
    const count = left.get(key) ?? 0;
    left.set(key, count - 1);
    return count > 0;
  };
}

/** Most runners begin a test's name with its file. This is the name that it had before the file was renamed. */
function identity(name: string, renames: Rename[]): string {
  const rename = renames.find(({ path }) => name.startsWith(`${path} > `));
  return rename ? rename.headPath + name.slice(rename.path.length) : name;
}
