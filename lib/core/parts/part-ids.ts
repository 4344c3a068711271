// On a parent, a child's criteria and tasks go by ids such as "P2/C1". No agent can give an id with a slash.

export function idInPart(part: number, id: string): string {
  return `P${part}/${id}`;
}

/** Null for a run's own id. */
export function partOfId(id: string): number | null {
  const digits = /^P(\d+)\//.exec(id)?.[1];
  return digits ? Number(digits) : null;
}
