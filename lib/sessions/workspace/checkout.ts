import { exportPack } from "@/lib/git/objects";
import type { Repository } from "@/lib/git/repository";
import { OUR_GIT_DIR, type RunChore } from "../chores";
import { WORKSPACE, type SessionFile } from "../session";
import { writeFiles } from "../write-files";

/** Outranks the repository's .gitattributes, so that a file has the same bytes in the workspace as in its commit. */
const NO_CONVERSION = "* -text -ident !eol !filter !working-tree-encoding";

/** The workspace's own .git is the agent's to use or ruin. It borrows its objects from ours. */
const CHECK_OUT = `
commit=$1 head=$2
for dir in ${OUR_GIT_DIR} .git; do
  mkdir -p $dir/{info,objects/{info,pack},refs/{heads,tags}}
  echo "ref: refs/heads/work" > $dir/HEAD
  echo "$head" > $dir/refs/heads/work
  echo "${NO_CONVERSION}" > $dir/info/attributes
  printf '[core]\\n\\trepositoryformatversion = 0\\n\\tbare = false\\n\\tfsync = none\\n' > $dir/config
done
echo ${OUR_GIT_DIR}/objects > .git/objects/info/alternates
git index-pack --stdin
git read-tree --reset -u "$commit"
cp -p ${OUR_GIT_DIR}/index .git/index
if [[ $head != "$commit" ]]; then GIT_DIR=.git git reset --quiet; fi`;

const RESTORE = `git read-tree --reset -u "$1" || { chmod -R u+rwX .; git read-tree --reset -u "$1"; }`;

/** Only what these two commits reach enters the session: no other run's work, and no private ref. */
export async function checkOut(
  runChore: RunChore,
  repository: Repository,
  commit: string,
  head: string,
): Promise<void> {
  await runChore({
    purpose: `check out ${commit}`,
    script: CHECK_OUT,
    args: [commit, head],
    stdin: exportPack(repository, [commit, head]),
  });
}

export async function restoreWorkspace(runChore: RunChore, commit: string, overlays: SessionFile[]): Promise<void> {
  await runChore({ purpose: "restore the tracked files", script: RESTORE, args: [commit] });
  await writeFiles(runChore, WORKSPACE, overlays);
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
