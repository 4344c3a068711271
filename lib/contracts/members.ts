import { z } from "zod";
import { emailSchema } from "./accounts";
import { type MemberRole, memberRoleSchema } from "./words";

export const INVITATION_DAYS = 7;

/** Completes "joins as …". */
export const ROLE_PHRASES: Record<MemberRole, string> = {
  owner: "an owner",
  admin: "an admin",
  member: "a member",
  viewer: "a viewer",
};

export const memberViewSchema = z.object({
  /** The person's own id, the same in every organisation. */
  id: z.string(),
  name: z.string(),
  email: z.string(),
  role: memberRoleSchema,
  joinedAt: z.iso.datetime(),
});
export type MemberView = z.infer<typeof memberViewSchema>;

export const memberChangeSchema = z.object({ role: memberRoleSchema });
export type MemberChange = z.infer<typeof memberChangeSchema>;

export const newInvitationSchema = z.object({
  email: emailSchema,
  role: memberRoleSchema,
  /** False: no mail is sent, and whoever invites passes the link on. */
  mail: z.boolean().optional(),
});
export type NewInvitation = z.infer<typeof newInvitationSchema>;

export const invitationViewSchema = z.object({
  id: z.string(),
  email: z.string(),
  role: memberRoleSchema,
  invitedBy: z.string(),
  expiresAt: z.iso.datetime(),
  expired: z.boolean(),
});
export type InvitationView = z.infer<typeof invitationViewSchema>;

/** The token is in this answer and in the mail, and nowhere else. */
export const issuedInvitationSchema = invitationViewSchema.extend({
  token: z.string(),
  url: z.url(),
  /** Whether a mail is on its way. Its arrival is not awaited. */
  mailed: z.boolean(),
  warnings: z.array(z.string()),
});
export type IssuedInvitation = z.infer<typeof issuedInvitationSchema>;
