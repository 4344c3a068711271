import { askGit } from "./memory";
import { git, objectId, records, type Repository } from "./run-git";

const MAX_FILE_BYTES = 200 * 1024 * 1024;
const SUBMODULE = "160000";
const HUNK = /^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm;

/** A file that a change added or altered, read only when it is asked for. */
export interface WrittenFile {
  path: string;
  read(): Promise<Buffer>;
  /** Tells whether the change added a line. Lines count from 1. */
  addedLines(): Promise<(line: number) => boolean>;
}

/** A file that only moved is not among them. Unlike a diff for reading, this leaves out no large or binary file. */
export async function writtenFiles(repository: Repository, from: string, to: string): Promise<WrittenFile[]> {
  const args = ["diff-tree", "-r", "-z", "--raw", "--find-renames", objectId(from), objectId(to), "--"];
  const fields = records((await askGit(repository, args)).stdout.toString()).reverse();
  const files: WrittenFile[] = [];
  while (fields.length > 0) {
    const [oldMode, mode, oldBlob = "", blob = "", status = ""] = (fields.pop() ?? "").slice(1).split(" ");
    if (status.startsWith("R")) fields.pop();
    const path = fields.pop() ?? "";
    if (status === "D" || mode === SUBMODULE || blob === oldBlob) continue;
    const isNew = status === "A" || oldMode === SUBMODULE;
    files.push({
      path,
      read: async () => (await askGit(repository, ["cat-file", "blob", blob], { cutAt: MAX_FILE_BYTES })).stdout,
      addedLines: async () => (isNew ? () => true : linesAdded(repository, oldBlob, blob)),
    });
  }
  return files;
}

async function linesAdded(repository: Repository, oldBlob: string, blob: string): Promise<(line: number) => boolean> {
  const diff = await git(repository, ["diff", "--text", "--unified=0", oldBlob, blob]);
  const hunks = [...diff.matchAll(HUNK)].map(([, first, count = 1]) => ({
    first: Number(first),
    count: Number(count),
  }));
  return (line) => hunks.some(({ first, count }) => line >= first && line < first + count);
}
