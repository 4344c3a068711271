import type { ChangedFile } from "@/lib/contracts/runs";

const TEST_PATH = /(^|\/)(tests?|specs?|__tests__|e2e)\/|[._-](test|spec)\.[^/]+$|(^|\/)test_[^/]+$/i;
const LARGE_FILE_LINES = 400;
const OPEN_LINES_IN_ALL = 3_000;

export interface ListedFile {
  file: ChangedFile;
  /** `changed`: it was there before, so changing it could hide a failure. */
  test: "changed" | "new" | null;
  folded: boolean;
}

/** Changed tests, new tests, then the rest. What is large, or comes after much else, begins folded. */
export function orderFiles(files: ChangedFile[]): ListedFile[] {
  let openLines = 0;
  return (["changed", "new", null] as const).flatMap((test) =>
    files
      .filter((file) => testKind(file) === test)
      .map((file) => {
        const lines = file.additions + file.deletions;
        const folded = !file.patch || lines > LARGE_FILE_LINES || openLines + lines > OPEN_LINES_IN_ALL;
        if (!folded) openLines += lines;
        return { file, test, folded };
      }),
  );
}

function testKind({ path, oldPath, status }: ChangedFile): ListedFile["test"] {
  if (!TEST_PATH.test(path) && !TEST_PATH.test(oldPath ?? "")) return null;
  return status === "added" ? "new" : "changed";
}
