import { exportPack } from "@/lib/git/objects";
import type { Repository } from "@/lib/git/repository";
import { fetchedSubmodules } from "@/lib/git/submodules";
import { HISTORY, OUR_GIT_DIR, type RunChore } from "../chores";
import { WORKSPACE } from "../session";

/** Outranks the repository's .gitattributes, so that a file has the same bytes in the workspace as in its commit. */
const NO_CONVERSION = "* -text -ident !eol !filter !working-tree-encoding";

/** Pairs of a path and a commit, each ended by a NUL. */
const SUBMODULES = `${OUR_GIT_DIR}/submodules`;

/** Writes each submodule's files, and a .git that shows it to be up to date. One behind a link is passed over. */
const FILL_SUBMODULES = `
number=0
while IFS= read -rd '' path && IFS= read -rd '' pinned; do
  index=${OUR_GIT_DIR}/submodule-$((number += 1))
  [[ -d $path && $(realpath -- "$path") == "$PWD/$path" ]] || continue
  (
    cd "./$path"
    GIT_INDEX_FILE=$index GIT_WORK_TREE=$PWD git read-tree --reset -u "$pinned"
    rm -rf .git
    mkdir -p .git/{objects/info,refs}
    echo "$pinned" > .git/HEAD
    echo ${OUR_GIT_DIR}/objects > .git/objects/info/alternates
    cp -p "$index" .git/index
  )
done < ${SUBMODULES}`;

/** The workspace's own .git is the agent's to use or ruin. It borrows its objects from ours, and ours from the history. */
const CHECK_OUT = `
commit=$1 head=$2 pack=$3; shift 3
for field; do printf '%s\\0' "$field"; done > ${SUBMODULES}
mkdir -p {${OUR_GIT_DIR},.git}/{info,objects/{info,pack},refs/{heads,tags}}
for dir in ${OUR_GIT_DIR} .git; do
  echo "ref: refs/heads/work" > $dir/HEAD
  echo "$head" > $dir/refs/heads/work
  echo "${NO_CONVERSION}" > $dir/info/attributes
  printf '[core]\\n\\trepositoryformatversion = 0\\n\\tbare = false\\n\\tfsync = none\\n' > $dir/config
done
echo ${OUR_GIT_DIR}/objects > .git/objects/info/alternates
echo ${HISTORY} > ${OUR_GIT_DIR}/objects/info/alternates
if [[ $pack ]]; then git index-pack --stdin; fi
git read-tree --reset -u "$commit"
cp -p ${OUR_GIT_DIR}/index .git/index
if [[ $head != "$commit" ]]; then GIT_DIR=.git git reset --quiet; fi
${FILL_SUBMODULES}`;

const RESTORE = `git read-tree --reset -u "$1" || { chmod -R u+rwX .; git read-tree --reset -u "$1"; }
${FILL_SUBMODULES}`;

interface Checkout {
  commit: string;
  head: string;
  /** The commit whose history the session has been lent. */
  lent?: string;
}

/** Only what these commits and their submodules reach enters the session: no other run's work, and no private ref. */
export async function checkOut(
  runChore: RunChore,
  repository: Repository,
  { commit, head, lent }: Checkout,
): Promise<void> {
  const submodules = await fetchedSubmodules(repository, commit);
  const lacking = [commit, head, ...submodules.map((submodule) => submodule.commit)].filter((id) => id !== lent);
  const pack = lacking.length > 0 ? exportPack(repository, lacking, lent) : undefined;
  await runChore({
    purpose: `check out ${commit}`,
    script: CHECK_OUT,
    args: [commit, head, pack ? "pack" : "", ...submodules.flatMap((submodule) => [submodule.path, submodule.commit])],
    stdin: pack,
  });
}

export async function restoreTracked(runChore: RunChore, commit: string): Promise<void> {
  await runChore({ purpose: "restore the tracked files", script: RESTORE, args: [commit] });
}

/** Where each of `paths` really is, if that is a file in the workspace. Bubblewrap must never be given a link. */
export async function resolveFiles(runChore: RunChore, paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const output = await runChore({
    purpose: "find the files to cover",
    script: `while IFS= read -rd '' path; do if [[ -f $path ]]; then realpath -z -- "$path"; fi; done`,
    stdin: paths.map((path) => `${path}\0`).join(""),
  });
  const found = output.toString().split("\0");
  return [...new Set(found)].filter((path) => path.startsWith(`${WORKSPACE}/`));
}
