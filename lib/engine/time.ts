export function isoTime(time: Date | number): string;
export function isoTime(time: Date | number | null): string | null;
export function isoTime(time: Date | number | null): string | null {
  return time === null ? null : new Date(time).toISOString();
}

/**
 * Oldest first. One decision writes many rows with the same time, and their ids end in its rising serial number,
 * which must be compared as a number: `-9` comes before `-10`.
 */
export function inOrder<Row extends { id: string }>(rows: Row[], timeOf: (row: Row) => Date): Row[] {
  return rows.toSorted((a, b) => timeOf(a).getTime() - timeOf(b).getTime() || serialOf(a.id) - serialOf(b.id));
}

function serialOf(id: string): number {
  return Number(/-(\d+)$/.exec(id)?.[1] ?? 0);
}
