import { posix } from "node:path";
import { MAX_PROJECT_CHECKS, type ProjectCheck, projectCheckSchema } from "@/lib/contracts/projects";
import { checkKindSchema } from "@/lib/contracts/words";
import { cargo, go, make } from "./detection/compiled";
import { type CommitFiles, type Ecosystem, folderAt, type Project } from "./detection/ecosystem";
import { node } from "./detection/node";
import { python } from "./detection/python";

/** Those nearest to the root are kept. */
const MAX_FOLDERS = 40;
/** Manifests below such a folder belong to samples, test data or other people's code. */
const NOT_OURS =
  /(^|\/)(\.[^/]+|node_modules|vendor(ed)?|third[_-]?party|site-packages|venv|(__)?fixtures?(__)?|testdata|test[_-]data|examples?|samples?|templates?|dist|target)\//;
const BELOW_TESTS = /(^|\/)(tests?|__tests__)\/[^/]+\//;

/** In the order in which they run. `directory` is left out for the root. */
export async function detectChecks(commit: CommitFiles): Promise<ProjectCheck[]> {
  return (await detectEveryCheck(commit)).checks;
}

/** `dropped` are those past the limit, which are the furthest from the root. */
export async function detectEveryCheck(
  commit: CommitFiles,
): Promise<{ checks: ProjectCheck[]; dropped: ProjectCheck[] }> {
  const files = { ...commit, paths: commit.paths.filter((path) => !NOT_OURS.test(path)) };
  const native = (await Promise.all([node, python, go, cargo].map((ecosystem) => checksOf(ecosystem, files)))).flat();
  // A Makefile mostly wraps the same tools, so it only fills the gaps.
  const fromMake = (await checksOf(make, files)).filter(
    ({ kind, directory }) => !native.some((check) => check.kind === kind && check.directory === directory),
  );
  const found = [...native, ...fromMake]
    .filter((check) => projectCheckSchema.safeParse(check).success)
    .toSorted((a, b) => depthOf(a.directory) - depthOf(b.directory));
  const kept = found.slice(0, MAX_PROJECT_CHECKS);
  return {
    checks: checkKindSchema.options.flatMap((kind) => kept.filter((check) => check.kind === kind)),
    dropped: found.slice(MAX_PROJECT_CHECKS),
  };
}

async function checksOf(ecosystem: Ecosystem, files: CommitFiles): Promise<ProjectCheck[]> {
  const projects = new Map<string, Project>();
  for (const directory of directoriesOf(ecosystem, files.paths)) {
    const folder = folderAt(files, directory);
    let asMember: Project | Promise<Project> | null | undefined;
    for (const [above, { member }] of projects) {
      const prefix = above && `${above}/`;
      if (directory.startsWith(prefix)) asMember ??= member?.(folder, directory.slice(prefix.length));
    }
    projects.set(directory, await (asMember ?? ecosystem.detect(folder)));
  }
  return [...projects].flatMap(([directory, { commands }]) =>
    checkKindSchema.options.flatMap((kind) => {
      const command = commands[kind];
      return command ? [{ kind, command, ...(directory && { directory }) }] : [];
    }),
  );
}

function directoriesOf({ marker, impliedAtRoot }: Ecosystem, paths: string[]): string[] {
  const marked = paths
    .filter((path) => marker.test(posix.basename(path)) && !BELOW_TESTS.test(path))
    .map((path) => posix.parse(path).dir);
  return [...new Set(impliedAtRoot?.(paths) ? ["", ...marked] : marked)]
    .toSorted((a, b) => depthOf(a) - depthOf(b))
    .slice(0, MAX_FOLDERS);
}

function depthOf(directory = ""): number {
  return directory ? directory.split("/").length : 0;
}
