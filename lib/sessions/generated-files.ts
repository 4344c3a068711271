import { records } from "@/lib/git/run-git";
import type { RunChore } from "./chores";
import { TOOL_OUTPUT } from "./workspace/exclusions";

/** The files that appear while `generate` runs, and that no ignore rule would keep out of a commit. */
export async function filesAddedBy(runChore: RunChore, generate: () => Promise<void>): Promise<string[]> {
  const before = new Set(await untrackedFiles(runChore));
  await generate();
  return (await untrackedFiles(runChore)).filter((path) => !before.has(path));
}

async function untrackedFiles(runChore: RunChore): Promise<string[]> {
  const output = await runChore({
    purpose: "list the untracked files",
    script: 'git ls-files -z --others --exclude-standard "$@"',
    args: TOOL_OUTPUT.map((rule) => `--exclude=${rule}`),
  });
  return records(output.toString());
}
