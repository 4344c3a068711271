import { z } from "zod";
import { foundInvitationSchema } from "../links";
import {
  invitationViewSchema,
  issuedInvitationSchema,
  memberChangeSchema,
  memberViewSchema,
  newInvitationSchema,
} from "../members";
import { pageOf, pageQuerySchema } from "../paging";
import type { Routes } from "./route";

export const memberRoutes = {
  "GET /orgs/{id}/members": {
    name: "listMembers",
    summary: "List the members",
    description: "In the order in which they joined.",
    query: pageQuerySchema,
    answer: pageOf("members", memberViewSchema),
  },
  "PATCH /orgs/{id}/members/{userId}": {
    name: "changeMember",
    summary: "Change a member's role",
    body: memberChangeSchema,
    answer: memberViewSchema,
  },
  "DELETE /orgs/{id}/members/{userId}": {
    name: "removeMember",
    summary: "Remove a member",
    description: "With your own id, this is leaving.",
  },
  "GET /orgs/{id}/invitations": {
    name: "listInvitations",
    summary: "List the invitations",
    description: "Newest first.",
    query: pageQuerySchema,
    answer: pageOf("invitations", invitationViewSchema),
  },
  "POST /orgs/{id}/invitations": {
    name: "invite",
    summary: "Invite someone",
    description: "It replaces any earlier invitation to the same address.",
    body: newInvitationSchema,
    status: 201,
    answer: issuedInvitationSchema,
  },
  "DELETE /orgs/{id}/invitations/{invitationId}": { name: "revokeInvitation", summary: "Revoke an invitation" },
  "GET /invitations/{token}": {
    name: "getInvitation",
    summary: "Look at an invitation",
    description: "For whoever holds its link. Looking spends nothing.",
    access: "open",
    answer: foundInvitationSchema,
  },
  "POST /invitations/{token}/accept": {
    name: "acceptInvitation",
    summary: "Accept an invitation",
    access: "account",
    answer: z.object({ orgId: z.string() }),
  },
} as const satisfies Routes;
