import { posix } from "node:path";
import { z } from "zod";
import type { Folder } from "@/lib/checks/detection/ecosystem";
import { parseJson } from "@/lib/checks/parse-json";

const programsSchema = z.object({
  bin: z.union([z.string().transform((path) => [path]), z.record(z.string(), z.string()).transform(Object.values)]),
});

/** Every manifest counts, since a new one may be a workspace that the lockfile lacks. */
export function manifestsIn({ paths }: Folder): string[] {
  return paths.filter((path) => posix.basename(path) === "package.json");
}

export function modulesFolders(folder: Folder): string[] {
  return manifestsIn(folder).map((path) => posix.join(path, "../node_modules"));
}

export function patchesIn({ paths }: Folder): string[] {
  return paths.filter((path) => /\.(patch|diff)$/.test(path));
}

/** The files that the manifests name under `bin`. A workspace's program is linked only if its file is there. */
export async function programsIn(folder: Folder): Promise<string[]> {
  const programs: string[] = [];
  for (const manifest of manifestsIn(folder)) {
    const named = programsSchema.safeParse(parseJson((await folder.read(manifest)) ?? "")).data?.bin ?? [];
    programs.push(...named.map((path: string) => posix.join(manifest, "..", path)));
  }
  return programs.filter(folder.has);
}
