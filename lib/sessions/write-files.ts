import { chmod, lstat, mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { AppError } from "@/lib/contracts/errors";
import type { RunChore } from "./chores";
import { handToSandbox } from "./sandbox/user";
import type { SessionFile } from "./session";

/** Takes a folder, then each file's path and size; the contents follow one another on stdin. */
const WRITE_FILES = `
root=$1; shift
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
  chmod 644 "./$path"
done`;

export function insidePath(path: string): string {
  const parts = path.split("/").filter((part) => part !== "" && part !== ".");
  if (path.startsWith("/") || path.includes("\0") || parts.length === 0 || parts.includes("..")) {
    throw new AppError("invalid", `${JSON.stringify(path)} must be a relative path that stays inside its folder.`);
  }
  return parts.join("/");
}

/** Whatever stands in a file's way, a link above all, is replaced and never followed. `folder` is a path inside. */
export async function writeFiles(runChore: RunChore, folder: string, files: SessionFile[]): Promise<void> {
  if (files.length === 0) return;
  await runChore({
    purpose: `write files to ${folder}`,
    script: WRITE_FILES,
    args: [folder, ...files.flatMap(({ path, content }) => [insidePath(path), String(Buffer.byteLength(content))])],
    stdin: Buffer.concat(files.map(({ content }) => Buffer.from(content))),
  });
}

/** The same without a sandbox. Only for a `folder` of the host in which nothing has run, or runs meanwhile. */
export async function writeFreshFiles(folder: string, files: SessionFile[], mode = 0o644): Promise<void> {
  for (const file of files) {
    const path = join(folder, insidePath(file.path));
    await makeWay(dirname(path), folder);
    await rm(path, { recursive: true, force: true });
    await writeFile(path, file.content);
    await Promise.all([chmod(path, mode), handToSandbox(path)]);
  }
}

async function makeWay(path: string, top: string): Promise<void> {
  if (path === top) return;
  await makeWay(dirname(path), top);
  if ((await lstat(path).catch(() => null))?.isDirectory()) return;
  await rm(path, { force: true });
  await mkdir(path);
  await handToSandbox(path);
}
