import { readBlob, writeBlob } from "@/lib/git/objects";
import type { Repository } from "@/lib/git/repository";
import type { RunChore } from "./chores";
import { HOME } from "./session";
import { insidePath } from "./write-files";

const PACK = `
cd ${HOME}
for path; do if [[ -e $path ]]; then printf './%s\\0' "$path"; fi; done |
  tar --create --gzip --sparse --ignore-failed-read --null --files-from=- --file=-`;

export async function saveHome(runChore: RunChore, repository: Repository, paths: string[]): Promise<string> {
  const archive = await runChore({
    purpose: "save the conversation",
    script: PACK,
    args: paths.map(insidePath),
    limit: { megabytes: 64, of: "The agent's conversation" },
  });
  return writeBlob(repository, archive);
}

export async function restoreHome(runChore: RunChore, repository: Repository, blob: string): Promise<void> {
  await runChore({
    purpose: "restore the conversation",
    script: `tar --extract --gzip --directory=${HOME} --file=-`,
    stdin: readBlob(repository, blob),
  });
}
