import type { Row } from "./fold-rows";

/** The rows that hold `search`, in any case. Of a check's output, only the lines that do. */
export function searchRows(rows: Row[], search: string): Row[] {
  const wanted = search.trim().toLowerCase();
  if (wanted === "") return rows;
  const matches = (text: string): boolean => text.toLowerCase().includes(wanted);

  return rows
    .filter((row) => matches(row.text) || (row.kind === "tool" && matches(row.result?.output ?? "")))
    .map((row) => (row.kind === "output" ? { ...row, text: row.text.split("\n").filter(matches).join("\n") } : row));
}
