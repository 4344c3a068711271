import { z } from "zod";
import { nextSchema, pageQuerySchema } from "./paging";

export const AUDIT_ACTIONS = {
  "provider.key": "Provider keys",
  "provider.models": "Models",
  "member.invite": "Invitations",
  "member.join": "Members who joined",
  "member.role": "Roles",
  "member.remove": "Members who left or were removed",
  "organisation.change": "Organisation settings",
  "organisation.budget": "Monthly budget",
  "organisation.webhooks": "Webhooks",
  "project.create": "New projects",
  "project.change": "Project settings",
  "project.checks": "Project checks",
  "project.environment": "Environments and variables",
  "project.network": "Allowed hosts and private registries",
  "project.policy": "Approval policies",
  "project.pipelines": "Pipelines",
  "project.export": "Project exports",
  "project.delete": "Deleted projects",
  "checkpoint.answer": "Answers and votes",
  "run.budget": "Run budgets",
  "run.delete": "Deleted runs",
  "run.command": "Other decisions on runs",
  "audit.export": "Audit log exports",
} as const;
export type AuditAction = keyof typeof AUDIT_ACTIONS;

export const auditActionSchema = z.enum(Object.keys(AUDIT_ACTIONS) as [AuditAction, ...AuditAction[]]);

const day = z.iso.date("Give a date such as 2026-03-31.");

/** `from` and `to` are days in UTC, and both are included. */
export const auditFilterSchema = z.object({
  person: z.string().max(100).optional(),
  action: auditActionSchema.optional(),
  from: day.optional(),
  to: day.optional(),
});
export type AuditFilter = z.infer<typeof auditFilterSchema>;

export const auditQuerySchema = auditFilterSchema.extend(pageQuerySchema.shape);
export type AuditQuery = z.infer<typeof auditQuerySchema>;

const personSchema = z.object({ id: z.string(), name: z.string() });

export const auditEntrySchema = z.object({
  id: z.string(),
  actor: personSchema,
  action: auditActionSchema,
  summary: z.string(),
  at: z.iso.datetime(),
});
export type AuditEntryView = z.infer<typeof auditEntrySchema>;

export const auditPageSchema = z.object({
  /** Newest first. */
  entries: z.array(auditEntrySchema),
  next: nextSchema,
  /** Everyone who is in the log, whether or not they are still members. */
  people: z.array(personSchema),
});
export type AuditPage = z.infer<typeof auditPageSchema>;
