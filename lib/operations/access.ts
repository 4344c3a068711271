import { AppError } from "@/lib/contracts/errors";
import { type MemberRole, memberRoleSchema } from "@/lib/contracts/words";
import { can, onlyReads, type Permission, refusalOf } from "@/lib/core/permissions";
import { config } from "@/lib/platform/config";
import { acrossOrganisations, type Transaction } from "@/lib/platform/database/transactions";
import { requireVerification } from "./accounts/verification";
import { type ActingToken, reaches, requireWriting } from "./tokens/limits";

/** The person on whose behalf an operation acts. */
export interface Actor {
  id: string;
  name: string;
  /** Absent for someone who is signed in. */
  token?: ActingToken;
}

/** Good for as long as the person's `sessionVersion` is not raised. */
export interface SignIn extends Actor {
  sessionVersion: number;
}

export interface Membership {
  orgId: string;
  role: MemberRole;
}

const ownerOnly = (id: string) => ({ where: { id }, select: { orgId: true } }) as const;

const FIND_OWNER = {
  organisation: (_tx, id) => Promise.resolve({ orgId: id }),
  project: (tx, id) => tx.project.findUnique(ownerOnly(id)),
  run: (tx, id) => tx.run.findUnique(ownerOnly(id)),
  phase: (tx, id) => tx.phase.findFirst({ where: { id, runId: null }, select: { orgId: true } }),
  checkpoint: (tx, id) => tx.checkpoint.findUnique(ownerOnly(id)),
  learning: (tx, id) => tx.learning.findUnique(ownerOnly(id)),
} satisfies Record<string, (tx: Transaction, id: string) => Promise<{ orgId: string } | null>>;

type Resource = keyof typeof FIND_OWNER;

/**
 * Every operation starts here, outside any transaction, and goes on inside the organisation that it is handed.
 * A stranger, or another organisation's token, gets the same answer as for an id that does not exist.
 */
export async function authorise(
  actor: Actor,
  permission: Permission,
  resource: Resource,
  id: string,
): Promise<Membership> {
  const member = await acrossOrganisations(async (tx) => {
    await requireVerification(tx, actor.id);
    const owner = await FIND_OWNER[resource](tx, id);
    return owner && tx.member.findUnique({ where: { orgId_userId: { orgId: owner.orgId, userId: actor.id } } });
  });
  if (!member || !reaches(actor, member.orgId)) throw new AppError("not_found", `There is no such ${resource}.`);

  const role = memberRoleSchema.parse(member.role);
  if (!can(role, permission)) throw new AppError("forbidden", refusalOf(permission));
  if (!onlyReads(permission)) requireWriting(actor);
  return { orgId: member.orgId, role };
}

export function cloneUrlOf(projectId: string): string {
  return `${config().url}/git/${projectId}.git`;
}
