import { AppError } from "@/lib/contracts/errors";
import type { RunChore } from "./chores";
import type { SessionFile } from "./session";

/** Takes a folder, a mode, then each file's path and size; the contents follow one another on stdin. */
const WRITE_FILES = `
root=$1 mode=$2; shift 2
while (($#)); do
  path=$1 size=$2; shift 2
  cd "$root"
  while [[ $path == */* ]]; do
    folder=./\${path%%/*} path=\${path#*/}
    if [[ -L $folder || ! -d $folder ]]; then rm -f "$folder"; mkdir "$folder"; fi
    [[ -w $folder && -x $folder ]] || chmod u+rwx "$folder"
    cd "$folder"
  done
  rm -rf "./$path"
  head -c "$size" > "./$path"
  chmod "$mode" "./$path"
done`;

export function insidePath(path: string): string {
  const parts = path.split("/").filter((part) => part !== "" && part !== ".");
  if (path.startsWith("/") || path.includes("\0") || parts.length === 0 || parts.includes("..")) {
    throw new AppError("invalid", `${JSON.stringify(path)} must be a relative path that stays inside its folder.`);
  }
  return parts.join("/");
}

/** Whatever stands in a file's way, a link above all, is replaced and never followed. `folder` is a path inside. */
export async function writeFiles(
  runChore: RunChore,
  folder: string,
  files: SessionFile[],
  mode: "644" | "755" = "644",
): Promise<void> {
  if (files.length === 0) return;
  await runChore({
    purpose: `write files to ${folder}`,
    script: WRITE_FILES,
    args: [
      folder,
      mode,
      ...files.flatMap(({ path, content }) => [insidePath(path), String(Buffer.byteLength(content))]),
    ],
    stdin: Buffer.concat(files.map(({ content }) => Buffer.from(content))),
  });
}
