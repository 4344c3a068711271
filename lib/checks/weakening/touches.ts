import { posix } from "node:path";
import type { ChangedFile } from "@/lib/contracts/run-records";
import type { CheckKind } from "@/lib/contracts/words";
import { isTestCase, isTestPath } from "@/lib/core/checks/test-paths";
import type { CheckResult } from "@/lib/core/phase";
import { mentions } from "@/lib/core/text";
import type { FileEdit } from "@/lib/git/edit-files";
import { isManifest, restoreManifest } from "./manifests";
import { JUDGING_KINDS, kindsSetBy, mayBeCheckScript } from "./settings";

/** One file that a candidate changes. */
export interface Change extends Pick<ChangedFile, "status" | "path"> {
  /** On the commit being merged onto. For an added file, `path`. */
  headPath: string;
  /** Null when the run's base did not have the file. */
  basePath: string | null;
  /** Its text on either side. Null too for a file that the base did not have. */
  before: string | null;
  after: string | null;
}

/** A change to something that judges the code, and how to take it back. */
export interface Touch {
  change: Change;
  what: "tests" | "settings";
  kinds: CheckKind[];
  undo: FileEdit[];
}

interface Surroundings {
  /** The commit being merged onto. */
  head: string;
  baseFiles: string[];
  /** The checks' commands, and the manifests that these go through. */
  commands: string;
}

/** Never a dependency or a source file, and never a test that the run itself wrote. */
export function touchesIn(changes: Change[], surroundings: Surroundings): Touch[] {
  return changes.flatMap((change) => touchOf(change, surroundings) ?? []);
}

export function affects(
  { change, kinds }: Touch,
  { kind, directory }: Pick<CheckResult, "kind" | "directory">,
): boolean {
  const folder = folderOf(change.headPath);
  const root = folderOf(posix.join(directory, "file"));
  return kinds.some((affected) => affected === kind) && (folder.startsWith(root) || root.startsWith(folder));
}

/** A new test may lean on a helper's new shape, so it stays out while old tests are put back. */
export function undoAll(touches: Touch[], changes: Change[]): FileEdit[] {
  const undo = touches.flatMap((touch) => touch.undo);
  if (touches.every(({ what }) => what === "settings")) return undo;
  const added = changes.filter(({ basePath, path }) => basePath === null && isTestCase(path));
  return [...added.map(({ path }) => ({ path, content: null })), ...undo];
}

function touchOf(change: Change, { head, baseFiles, commands }: Surroundings): Touch | null {
  const { status, path, headPath, basePath, before, after } = change;
  const settings = (kinds: CheckKind[], undo: FileEdit[]): Touch => ({ change, what: "settings", kinds, undo });
  const arrivals = /(^|\/)__mocks__\//.test(path) ? (["test"] satisfies CheckKind[]) : kindsSetBy(path);

  if (basePath === null) {
    // Settings in a folder that the base did not have govern nothing that it had.
    const governsOldFiles = baseFiles.some((file) => file.startsWith(folderOf(path).replace(/__mocks__\/.*/, "")));
    const isNewSetting = status !== "deleted" && status !== "modified" && arrivals.length > 0;
    return isNewSetting && governsOldFiles ? settings(arrivals, [{ path, content: null }]) : null;
  }
  if (kindsSetBy(headPath).length > 0) return settings(kindsSetBy(headPath), putBack(change, head));
  if (isTestPath(headPath)) return { change, what: "tests", kinds: ["test"], undo: putBack(change, head) };
  if (isManifest(headPath)) {
    const content = before === null || after === null ? null : restoreManifest(headPath, before, after);
    return content === null ? null : settings(JUDGING_KINDS, [{ path, content }]);
  }
  const isCheckScript = mayBeCheckScript(headPath) && mentions(commands, posix.basename(headPath));
  return isCheckScript ? settings(JUDGING_KINDS, putBack(change, head)) : null;
}

function putBack(change: Change, head: string): FileEdit[] {
  const { path, headPath } = change;
  const from = { commit: head, path: headPath };
  if (followsRename(change)) return [{ path, from }];
  return [
    { path, content: null },
    { path: headPath, from },
  ];
}

/** Not to a name that the tools would pass over, nor to a depth at which the old text's relative imports would break. */
function followsRename({ path, headPath, before, after }: Change): boolean {
  const looksAlike = isTestPath(headPath)
    ? isTestPath(path) && isTestCase(path) === isTestCase(headPath)
    : posix.basename(path) === posix.basename(headPath);
  const climbs = (text: string | null) => /(\.\.\/)+/.exec(text ?? "")?.[0];
  return looksAlike && climbs(before) === climbs(after);
}

/** Empty for the root, and otherwise with its final slash. */
function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}
