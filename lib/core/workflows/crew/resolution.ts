/** Our own merges label each side with its commit. A conflict can lie within another, when three agents collide. */
const OPENS = /^<{7} [0-9a-f]{40}\b/;
const CLOSES = /^>{7} [0-9a-f]{40}\b/;

/** The stretches of git's merge that lie before, between and after its conflicts. */
function calmStretches(merged: string): string[] {
  const stretches = [""];
  let depth = 0;
  for (const line of merged.split(/(?<=\n)/)) {
    if (OPENS.test(line) && depth++ === 0) stretches.push("");
    if (depth === 0) stretches.push(`${stretches.pop()}${line}`);
    else if (CLOSES.test(line)) depth -= 1;
  }
  return stretches;
}

/** Whether `resolved` differs from git's own merge only where that has conflicts. */
export function staysWithinConflicts(merged: string, resolved: string): boolean {
  const [first = "", ...later] = calmStretches(merged);
  const last = later.pop();
  if (last === undefined) return resolved === merged;
  if (!resolved.startsWith(first)) return false;

  let position = first.length;
  for (const stretch of later) {
    const found = resolved.indexOf(stretch, position);
    if (found < 0) return false;
    position = found + stretch.length;
  }
  return resolved.slice(position).endsWith(last);
}
