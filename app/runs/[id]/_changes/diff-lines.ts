import parseDiff from "parse-diff";
import type { LineAnchor } from "@/lib/contracts/reviews";
import type { ChangedFile, ChangesView } from "@/lib/contracts/run-records";

export type Ends = Pick<ChangesView, "from" | "to">;

export interface DiffLine {
  type: "add" | "del" | "normal";
  /** Its number on each side that has it. */
  old?: number;
  new?: number;
  text: string;
  /** It is the file's last, and has no line end. */
  unended: boolean;
}

export function hunksOf(patch: string): DiffLine[][] {
  return parseDiff(patch)
    .flatMap((file) => file.chunks)
    .map(({ changes }) =>
      changes.flatMap((change, index) => {
        if (isNote(change)) return [];
        const numbers =
          change.type === "normal"
            ? { old: change.ln1, new: change.ln2 }
            : { [change.type === "add" ? "new" : "old"]: change.ln };
        const text = change.content.slice(1).replace(/\r$/, "");
        return { type: change.type, ...numbers, text, unended: isNote(changes[index + 1]) };
      }),
    );
}

function isNote(change: parseDiff.Change | undefined): boolean {
  return change?.content.startsWith("\\") ?? false;
}

export function anchorOf(line: DiffLine, { path, oldPath }: ChangedFile, { from, to }: Ends): LineAnchor {
  const shared = { kind: "line", text: line.text } as const;
  return line.new === undefined
    ? { ...shared, side: "old", path: oldPath ?? path, line: line.old ?? 1, commit: from }
    : { ...shared, side: "new", path, line: line.new, commit: to };
}

/** The line that a comment sits under. One from another commit follows its text, unless that leaves a doubt. */
export function lineOf(anchor: LineAnchor, lines: DiffLine[], { from, to }: Ends): DiffLine | undefined {
  if (anchor.commit === to) return lines.find((line) => line.new === anchor.line);
  if (anchor.commit === from) return lines.find((line) => line.old === anchor.line);
  const alike = lines.filter((line) => line[anchor.side] !== undefined && line.text === anchor.text);
  return alike.length === 1 ? alike[0] : alike.find((line) => line[anchor.side] === anchor.line);
}
