import { posix } from "node:path";

/** Whether a workspace's list of members takes in `path`. A leading `!` leaves out. */
export function isMember(path: string, globs: string[]): boolean {
  const matches = (glob: string): boolean =>
    matchesParts(path.split("/"), posix.normalize(glob).split("/").filter(Boolean));
  const excluded = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  return globs.some((glob) => !glob.startsWith("!") && matches(glob)) && !excluded.some(matches);
}

/** By hand, because a pattern made from a repository's glob could take for ever to match. */
function matchesParts(parts: string[], globs: string[]): boolean {
  let reached = [0];
  for (const glob of globs) {
    const [earliest] = reached;
    if (earliest === undefined) return false;
    reached =
      glob === "**"
        ? Array.from({ length: parts.length - earliest + 1 }, (_, skipped) => earliest + skipped)
        : reached.filter((index) => matchesName(parts[index], glob)).map((index) => index + 1);
  }
  return reached.includes(parts.length);
}

function matchesName(name: string | undefined, glob: string): boolean {
  if (name === undefined || !glob.includes("*")) return name === glob;
  return name.startsWith(glob.slice(0, glob.indexOf("*"))) && name.endsWith(glob.slice(glob.lastIndexOf("*") + 1));
}
