import type { MemberRole } from "@/lib/contracts/words";

export const ROLE_NAMES: Record<MemberRole, string> = {
  owner: "Owner",
  admin: "Admin",
  member: "Member",
  viewer: "Viewer",
};

export const ROLE_POWERS: Record<MemberRole, string> = {
  owner: "An owner can do everything, including deleting the organisation.",
  admin: "An admin manages keys, budgets, members and settings, and does what a member does.",
  member: "A member starts runs, writes to the lead, reviews and approves.",
  viewer: "A viewer reads projects and runs, and changes nothing.",
};
