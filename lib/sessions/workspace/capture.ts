import type { Candidate } from "@/lib/core/phase";
import { commitTree } from "@/lib/git/commits";
import { changedPaths } from "@/lib/git/diffs";
import { importPack } from "@/lib/git/objects";
import type { Repository } from "@/lib/git/repository";
import { records } from "@/lib/git/run-git";
import { OUR_GIT_DIR, type RunChore } from "../chores";
import { LIST_COMPILED, withoutCompiled } from "./compiled";
import { generatedFolders, ruleFor, TOOL_OUTPUT } from "./exclusions";
import { restoreUntouchable } from "./untouchable";

const MAX_LEFT_OUT = 200;
const ID_LENGTH = 40;
/** File names are bytes. This encoding carries any of them through a string unchanged. */
const BYTES = "latin1";

/** An index of its own, without remembered file times: every file is read afresh. */
const USE_INDEX = `export GIT_INDEX_FILE=${OUR_GIT_DIR}/capture-index`;

/** Submodules are passed over, so that they stay as the commit has them. */
const LIST_CHANGED = "git diff-files -z --name-only --ignore-submodules";
const DROP_MISSING = `${LIST_CHANGED} --diff-filter=D | git update-index -z --force-remove --stdin`;

/** Prints the tracked files and stages them. Git would pass over a folder that it cannot read, and lose its files. */
const BEGIN = `${USE_INDEX}
rm -f "$GIT_INDEX_FILE"{,.lock}
git read-tree "$1"
git ls-files -z
find . -name node_modules -prune -o ! -type l \\( ! -readable -o -type d ! -executable \\) -exec chmod u+rX {} \\; || true
${DROP_MISSING}
${LIST_CHANGED} | git update-index -z --remove --stdin`;

/**
 * Takes ignore rules as arguments, and the findings of earlier rounds on stdin. The rules go on git's command line,
 * where no .gitignore can overrule them. Git lists a nested repository as one entry unless the index knows a file in
 * it; so it is given one, which does not exist and drops out again.
 */
const LIST_UNTRACKED = `${USE_INDEX}
empty=$(git hash-object -w /dev/null)
while IFS= read -rd '' entry; do
  case $entry in
    rule:*) set -- "$@" "\${entry#*:}" ;;
    nested:*) printf '100644 %s\\t%s.absent\\0' "$empty" "\${entry#*:}" ;;
  esac
done > ${OUR_GIT_DIR}/nested
git update-index -z --index-info < ${OUR_GIT_DIR}/nested
git ls-files -z --others --exclude-standard "\${@/#/--exclude=}"`;

/** Stages the files named on stdin. Prints the tree, then everything that is not in it. */
const FINISH = `${USE_INDEX}
${DROP_MISSING}
git update-index -z --add --remove --replace --stdin
git write-tree
git ls-files -z --others --directory --no-empty-directory`;

const PACK = `printf '%s\\n^%s^{tree}\\n' "$1" "$2" | git pack-objects --quiet --revs --stdout`;

export interface Capture {
  /** The commit that was checked out: its files are the tracked ones. */
  start: string;
  parent: string;
  message: string;
  /** Files that the project gives every session. They stay as `start` has them, which is usually not at all. */
  withheld?: string[];
}

export async function captureWorkspace(
  runChore: RunChore,
  repository: Repository,
  { start, parent, message, withheld = [] }: Capture,
): Promise<Candidate> {
  const purpose = "capture the workspace";
  const tracked = records((await runChore({ purpose, script: BEGIN, args: [start] })).toString(BYTES));
  const isWithheld = new Set(withheld);
  const added = (await newFiles(runChore, tracked)).filter(
    (path) => !isWithheld.has(Buffer.from(path, BYTES).toString()),
  );
  const compiled = await runChore({ purpose, script: LIST_COMPILED, stdin: asRecords(added) });
  const kept = withoutCompiled(added, records(compiled.toString(BYTES)));
  const output = (await runChore({ purpose, script: FINISH, stdin: asRecords(kept) })).toString();
  const captured = output.slice(0, ID_LENGTH);

  const limit = { megabytes: 200, of: "The change" };
  await importPack(repository, await runChore({ purpose, script: PACK, args: [captured, start], limit }));
  const { tree, restored } = await restoreUntouchable(repository, start, captured, withheld);
  const commit = await commitTree(repository, { tree, parents: [parent], message });
  const leftOut = [...restored, ...records(output.slice(ID_LENGTH + 1))].filter((path) => !isWithheld.has(path));
  return { commit, tree, files: await changedPaths(repository, parent, commit), leftOut: bounded(leftOut) };
}

/** Each round may uncover nested repositories to look into, and generated folders to leave out. */
async function newFiles(runChore: RunChore, tracked: string[]): Promise<string[]> {
  const findings = new Set<string>();
  for (;;) {
    const stdin = asRecords([...findings]);
    const output = await runChore({ purpose: "list the new files", script: LIST_UNTRACKED, args: TOOL_OUTPUT, stdin });
    const untracked = records(output.toString(BYTES));
    const known = findings.size;
    for (const folder of generatedFolders(untracked, tracked)) findings.add(`rule:${ruleFor(folder)}`);
    for (const path of untracked) if (path.endsWith("/")) findings.add(`nested:${path}`);
    if (findings.size === known) return untracked.filter((path) => !path.endsWith("/"));
  }
}

function asRecords(items: string[]): Buffer {
  return Buffer.from(items.map((item) => `${item}\0`).join(""), BYTES);
}

function bounded(paths: string[]): string[] {
  if (paths.length <= MAX_LEFT_OUT) return paths;
  return [...paths.slice(0, MAX_LEFT_OUT), `… and ${paths.length - MAX_LEFT_OUT} more`];
}
