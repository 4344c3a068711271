import { posix } from "node:path";
import type { Check } from "@/lib/checks/run-check";
import { type Change, type Touch, touchesIn } from "@/lib/checks/weakening/touches";
import { listChanges } from "@/lib/git/diffs";
import { listFiles, readFile } from "@/lib/git/files";
import type { Repository } from "@/lib/git/repository";

const CALLERS = ["package.json", "Makefile"];

/** What `commit` changes of `head`, and which of that touches the tests and settings that came with `base`. */
export async function readChanges(
  repository: Repository,
  { base, head, commit }: Record<"base" | "head" | "commit", string>,
  checks: Check[],
): Promise<{ changes: Change[]; touches: Touch[] }> {
  const [baseFiles, sinceBase, changed] = await Promise.all([
    listFiles(repository, base),
    listChanges(repository, base, head),
    listChanges(repository, head, commit),
  ]);
  const onBase = new Map(baseFiles.map((path) => [path, path]));
  for (const { path, oldPath } of sinceBase) if (oldPath) onBase.set(path, oldPath);

  const changes: Change[] = [];
  for (const { status, path, oldPath, binary } of changed) {
    const headPath = oldPath ?? path;
    const basePath = (status !== "added" && onBase.get(headPath)) || null;
    const textAt = async (at: string, name: string) => (basePath && !binary ? readFile(repository, at, name) : null);
    const [before, after] = await Promise.all([textAt(head, headPath), textAt(commit, path)]);
    changes.push({ status, path, headPath, basePath, before, after });
  }

  const callers = new Set(checks.flatMap(({ directory }) => CALLERS.map((name) => posix.join(directory, name))));
  const texts = await Promise.all([...callers].map((path) => readFile(repository, head, path)));
  const commands = [...checks.map(({ command }) => command), ...texts].join("\n");
  return { changes, touches: touchesIn(changes, { head, baseFiles, commands }) };
}
