import type { Candidate } from "@/lib/core/phase";
import { commitTree } from "@/lib/git/commits";
import { changedPaths } from "@/lib/git/diffs";
import { importPack } from "@/lib/git/objects";
import type { Repository } from "@/lib/git/repository";
import { records } from "@/lib/git/run-git";
import { OUR_GIT_DIR, type RunChore } from "../chores";
import { markedForFilter, WITHOUT_COMPILED } from "./compiled";
import { generatedFolders, ruleFor, TOOL_OUTPUT } from "./exclusions";
import { restoreUntouchable } from "./untouchable";

const MAX_LEFT_OUT = 200;
/** File names are bytes. This encoding carries any of them through a string unchanged. */
const BYTES = "latin1";

/** An index of its own, without remembered file times: every file is read afresh. */
const USE_INDEX = `export GIT_INDEX_FILE=${OUR_GIT_DIR}/capture-index`;

/** Submodules are passed over, so that they stay as the commit has them. */
const LIST_CHANGED = "git diff-files -z --name-only --ignore-submodules";
const DROP_MISSING = `${LIST_CHANGED} --diff-filter=D | git update-index -z --force-remove --stdin`;

/** An empty record parts two lists in one output. */
const END_OF_LIST = "printf '\\0'";

/** Takes the commit that was checked out. Prints its files and stages them. Git would pass over a folder that it cannot read, and lose its files. */
const BEGIN = `${USE_INDEX}
rm -f "$GIT_INDEX_FILE"{,.lock}
git read-tree "$1"; shift
git ls-files -z
${END_OF_LIST}
find . -name node_modules -prune -o ! -type l \\( ! -readable -o -type d ! -executable \\) -exec chmod u+rX {} \\; || true
${DROP_MISSING}
${LIST_CHANGED} | git update-index -z --remove --stdin`;

/**
 * Takes ignore rules as arguments, and the findings of earlier rounds on stdin. The rules go on git's command line,
 * where no .gitignore can overrule them. Git lists a nested repository as one entry unless the index knows a file in
 * it; so it is given one, which does not exist and drops out again.
 */
const LIST_UNTRACKED = `${USE_INDEX}
while IFS= read -rd '' entry; do
  case $entry in
    rule:*) set -- "$@" "\${entry#*:}" ;;
    nested:*) printf '100644 %s\\t%s.absent\\0' "$(git hash-object -w /dev/null)" "\${entry#*:}" ;;
  esac
done > ${OUR_GIT_DIR}/nested
[[ ! -s ${OUR_GIT_DIR}/nested ]] || git update-index -z --index-info < ${OUR_GIT_DIR}/nested
git ls-files -z --others --exclude-standard "\${@/#/--exclude=}"`;

/** Stages the files named on stdin. Prints the tree, everything that is not in it, and a pack of what is new since $1. */
const FINISH = `${USE_INDEX}
${DROP_MISSING}
${WITHOUT_COMPILED} | git update-index -z --add --remove --replace --stdin
tree=$(git write-tree)
printf '%s\\0' "$tree"
git ls-files -z --others --directory --no-empty-directory
${END_OF_LIST}
printf '%s\\n^%s^{tree}\\n' "$tree" "$1" | git pack-objects --quiet --revs --stdout`;

interface Capture {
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
  const isWithheld = new Set(withheld);
  const added = (await newFiles(runChore, start)).filter(
    (path) => !isWithheld.has(Buffer.from(path, BYTES).toString()),
  );
  const [list, pack] = splitList(
    await runChore({
      purpose: "capture the workspace",
      script: FINISH,
      args: [start],
      stdin: asRecords(added.map(markedForFilter)),
      limit: { megabytes: 200, of: "The change" },
    }),
  );
  const [captured = "", ...untracked] = records(list.toString());

  await importPack(repository, pack);
  const { tree, restored } = await restoreUntouchable(repository, start, captured, withheld);
  const commit = await commitTree(repository, { tree, parents: [parent], message });
  const leftOut = [...restored, ...untracked].filter((path) => !isWithheld.has(path));
  return { commit, tree, files: await changedPaths(repository, parent, commit), leftOut: bounded(leftOut) };
}

/** Each round may uncover nested repositories to look into, and generated folders to leave out. */
async function newFiles(runChore: RunChore, start: string): Promise<string[]> {
  const purpose = "list the new files";
  const [list, firstRound] = splitList(
    await runChore({ purpose, script: `${BEGIN}\n${LIST_UNTRACKED}`, args: [start, ...TOOL_OUTPUT] }),
  );
  const tracked = records(list.toString(BYTES));
  const findings = new Set<string>();
  for (let output = firstRound; ;) {
    const untracked = records(output.toString(BYTES));
    const known = findings.size;
    for (const folder of generatedFolders(untracked, tracked)) findings.add(`rule:${ruleFor(folder)}`);
    for (const path of untracked) if (path.endsWith("/")) findings.add(`nested:${path}`);
    if (findings.size === known) return untracked.filter((path) => !path.endsWith("/"));
    output = await runChore({ purpose, script: LIST_UNTRACKED, args: TOOL_OUTPUT, stdin: asRecords([...findings]) });
  }
}

/** The records before the first empty one, and all that follows it. */
function splitList(output: Buffer): [list: Buffer, rest: Buffer] {
  const end = output[0] === 0 ? 0 : output.indexOf("\0\0") + 1;
  return [output.subarray(0, end), output.subarray(end + 1)];
}

function asRecords(items: string[]): Buffer {
  return Buffer.from(items.map((item) => `${item}\0`).join(""), BYTES);
}

function bounded(paths: string[]): string[] {
  if (paths.length <= MAX_LEFT_OUT) return paths;
  return [...paths.slice(0, MAX_LEFT_OUT), `… and ${paths.length - MAX_LEFT_OUT} more`];
}
