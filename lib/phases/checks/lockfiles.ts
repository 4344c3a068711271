import { posix } from "node:path";
import { listed } from "@/lib/core/text";
import { mayNameMirror, type Mirrors, withoutMirrors } from "@/lib/environments/mirror-addresses";
import { changedPaths } from "@/lib/git/diffs";
import { editFiles } from "@/lib/git/edit-files";
import { readFile } from "@/lib/git/files";
import { operatorRegistries } from "@/lib/sessions/egress/registries";
import { builtInNpmRegistry } from "@/lib/sessions/egress/tool-settings";
import type { Work } from "../work";

/** `tree`, with the operator's mirrors taken out of the lockfiles that differ from `head`'s, so a plain clone can install. */
export async function withOwnRegistries({ repository, emit }: Work, head: string, tree: string): Promise<string> {
  const paths = (await changedPaths(repository, head, tree)).filter(mayNameMirror);
  if (paths.length === 0) return tree;
  const mirrors = await operatorMirrors();

  const edits = [];
  for (const path of paths) {
    const written = await readFile(repository, tree, path);
    if (written === null) continue;
    const settings = [".npmrc", ".yarnrc", ".yarnrc.yml", "bunfig.toml"].map((name) => posix.join(path, "..", name));
    const own = await Promise.all([path, ...settings].map((name) => readFile(repository, head, name)));
    const content = withoutMirrors(path, written, own.join("\n"), mirrors);
    if (content !== written) edits.push({ path, content });
  }
  if (edits.length === 0) return tree;
  const text = `The address of this server's package mirror was taken out of ${listed(edits.map(({ path }) => path))}.`;
  await emit({ type: "notice", text });
  return editFiles(repository, tree, edits);
}

async function operatorMirrors(): Promise<Mirrors> {
  const [{ npm, pip }, standard] = await Promise.all([operatorRegistries(), builtInNpmRegistry()]);
  const mirror = npm.registry?.replace(/\/*$/, "/");
  const indexes = [pip["index-url"], pip["extra-index-url"], pip["find-links"]].flatMap(
    (list) => list?.split(" ") ?? [],
  );
  return { npm: mirror && standard ? { mirror, standard } : null, pip: indexes };
}
