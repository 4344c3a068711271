import type { BreakdownAnswer } from "@/lib/contracts/answers/crew";
import type { Assignment } from "@/lib/contracts/crew";
import { PARTS } from "./line-up";

const plain = (path: string): string => path.replace(/^\.\//, "").replace(/\/+$/, "");

/** `owned` is a file, or a folder with all that is in it. */
function covers(owned: string, path: string): boolean {
  return `${plain(path)}/`.startsWith(`${plain(owned)}/`);
}

export function owns({ files }: Assignment, path: string): boolean {
  return files.some((owned) => covers(owned, path));
}

export function breakdownErrors(answer: BreakdownAnswer): string[] {
  const unusable = PARTS.flatMap((part) => answer[part].files)
    .filter(
      (path) =>
        path.includes("*") ||
        plain(path)
          .split("/")
          .some((name) => ["", ".", ".."].includes(name)),
    )
    .map((path) => `"${path}" is no file or folder within the repository. Give paths from its root, without patterns.`);

  const shared = PARTS.flatMap((one, index) =>
    PARTS.slice(index + 1).flatMap((other) => [
      ...(answer[one].work === answer[other].work
        ? [`${one} and ${other} have the same work. Make them distinct.`]
        : []),
      ...answer[one].files
        .filter((path) => answer[other].files.some((theirs) => covers(path, theirs) || covers(theirs, path)))
        .map((path) => `${one} owns "${path}", and ${other} owns it too, or a part of it. A file has one owner.`),
    ]),
  );
  return [...unusable, ...shared];
}
