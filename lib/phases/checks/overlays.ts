import { posix } from "node:path";
import { dueOverlays } from "@/lib/core/gate/overlays";
import type { Task } from "@/lib/core/state";
import { commitTree, treeOf } from "@/lib/git/commits";
import { editFiles } from "@/lib/git/edit-files";
import { readFile } from "@/lib/git/files";
import type { SessionFile } from "@/lib/sessions/session";
import type { Work } from "../work";

/** The overlay files of which `task` must hold the engine's copy: those that are due, and those already delivered. */
export async function overlaysFor({ state, criteriaFiles, repository }: Work, task: Task): Promise<SessionFile[]> {
  const files = criteriaFiles.map((file) => ({ ...file, path: posix.normalize(file.path) }));
  const due = dueOverlays(state, task, files);
  const overlays: SessionFile[] = [];
  for (const file of files.filter(({ overlay }) => overlay)) {
    if (due.includes(file) || (await readFile(repository, state.run.headCommit, file.path)) === file.content)
      overlays.push(file);
  }
  return overlays;
}

/** `commit` itself if it holds the overlays already; otherwise one in its place that does. */
export async function withOverlays(
  { repository }: Work,
  commit: string,
  overlays: SessionFile[],
  { parent, message }: { parent: string; message: string },
): Promise<{ commit: string; tree: string }> {
  const before = await treeOf(repository, commit);
  const tree = overlays.length === 0 ? before : await editFiles(repository, commit, overlays);
  return {
    tree,
    commit: tree === before ? commit : await commitTree(repository, { tree, parents: [parent], message }),
  };
}
