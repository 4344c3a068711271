import type { ChangedFile } from "@/lib/contracts/run-records";
import { isTestPath } from "@/lib/core/checks/test-paths";

const LARGE_FILE_LINES = 400;
const OPEN_LINES_IN_ALL = 3_000;

export interface ListedFile {
  file: ChangedFile;
  /** `changed`: it was there before, so changing it could hide a failure. */
  test: "changed" | "new" | null;
  folded: boolean;
}

/** Changed tests, new tests, then the rest by folder. What is large, or comes after much else, begins folded. */
export function orderFiles(files: ChangedFile[]): ListedFile[] {
  let openLines = 0;
  return (["changed", "new", null] as const).flatMap((test) =>
    files
      .filter((file) => testKind(file) === test)
      .toSorted((a, b) => (test ? 0 : folderOf(a.path).localeCompare(folderOf(b.path))))
      .map((file) => {
        const lines = file.additions + file.deletions;
        const folded = !file.patch || lines > LARGE_FILE_LINES || openLines + lines > OPEN_LINES_IN_ALL;
        if (!folded) openLines += lines;
        return { file, test, folded };
      }),
  );
}

function testKind({ path, oldPath, status }: ChangedFile): ListedFile["test"] {
  if (!isTestPath(path) && !isTestPath(oldPath ?? "")) return null;
  return status === "added" ? "new" : "changed";
}

export function folderOf(path: string): string {
  return path.split("/").slice(0, -1).join("/");
}
