import type { MemberRole } from "@/lib/contracts/words";

const RANK: Record<MemberRole, number> = { viewer: 0, member: 1, admin: 2, owner: 3 };

/** `action` completes "Your role cannot …". */
const PERMISSIONS = {
  read: { from: "viewer", action: "read this" },
  "run.start": { from: "member", action: "start runs" },
  "run.control": { from: "member", action: "pause, resume or cancel runs" },
  "run.chat": { from: "member", action: "write to the lead" },
  "run.review": { from: "member", action: "comment or send reviews" },
  "run.merge": { from: "member", action: "merge runs" },
  "pull_request.open": { from: "member", action: "open pull requests" },
  "checkpoint.answer": { from: "member", action: "answer checkpoints" },
  "task.steer": { from: "member", action: "choose a task's workflow or ask for a peer review" },
  "task.take_over": { from: "member", action: "take over tasks" },
  "preview.control": { from: "member", action: "start or stop previews" },
  "secret.allow": { from: "member", action: "allow a finding of a secret" },
  "learning.change": { from: "member", action: "change learnings" },
  "project.create": { from: "member", action: "make projects" },
  "project.push": { from: "member", action: "push" },
  "run.budget": { from: "admin", action: "change a run's budget" },
  "run.delete": { from: "admin", action: "delete runs" },
  "project.change": { from: "admin", action: "change a project's settings" },
  "provider.change": { from: "admin", action: "change provider keys or models" },
  "member.manage": { from: "admin", action: "manage members or invitations" },
  "invitation.read": { from: "admin", action: "see invitations" },
  "organisation.change": { from: "admin", action: "change the organisation's settings" },
  "webhook.read": { from: "admin", action: "see webhooks" },
  "webhook.change": { from: "admin", action: "change webhooks" },
  "project.export": { from: "admin", action: "export projects" },
  "project.delete": { from: "admin", action: "delete projects" },
  "audit.read": { from: "admin", action: "read the audit log" },
  "organisation.delete": { from: "owner", action: "delete the organisation" },
} as const satisfies Record<string, { from: MemberRole; action: string }>;

export type Permission = keyof typeof PERMISSIONS;

/** All that a read-only token may do, as far as its holder's role allows. */
const READING: readonly Permission[] = ["read", "invitation.read", "audit.read", "webhook.read", "project.export"];

export function onlyReads(permission: Permission): boolean {
  return READING.includes(permission);
}

export function can(role: MemberRole, permission: Permission): boolean {
  return RANK[role] >= RANK[PERMISSIONS[permission].from];
}

/** Whether `role` may give `other` to someone, or take it away: nobody reaches above their own. */
export function canAssign(role: MemberRole, other: MemberRole): boolean {
  return can(role, "member.manage") && RANK[role] >= RANK[other];
}

/** What to tell someone whose role lacks the permission. */
export function refusalOf(permission: Permission): string {
  const { from, action } = PERMISSIONS[permission];
  return `Your role cannot ${action}. ${from === "member" ? "Ask an admin to make you a member." : `Ask an ${from}.`}`;
}
