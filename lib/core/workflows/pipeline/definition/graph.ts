import type { Pipeline, Role } from "@/lib/contracts/pipelines";

export function roleNamed({ roles }: Pipeline, id: string): Role {
  const role = roles.find((one) => one.id === id);
  if (!role) throw new Error(`The pipeline has no role ${id}.`);
  return role;
}

/** The ids of the roles that `role` depends on, directly or through others. */
export function ancestorsOf({ roles }: Pipeline, role: Role): Set<string> {
  const found = new Set(role.depends_on);
  // A set's iterator also visits what is added meanwhile.
  for (const id of found) for (const next of roles.find((one) => one.id === id)?.depends_on ?? []) found.add(next);
  return found;
}

/** The shortest way from `role` back to itself along `depends_on`, or null. */
export function cycleThrough({ roles }: Pipeline, role: Role): string[] | null {
  const ways = new Map([[role.id, [role.id]]]);
  for (const [id, way] of ways) {
    for (const next of roles.find((one) => one.id === id)?.depends_on ?? []) {
      if (next === role.id) return [...way, next];
      if (!ways.has(next)) ways.set(next, [...way, next]);
    }
  }
  return null;
}
