// What the holder of a mailed link may learn before spending it.
import { z } from "zod";
import { invitationViewSchema } from "./members";

export const linkHolderSchema = z.object({ email: z.string() });
export type LinkHolder = z.infer<typeof linkHolderSchema>;

export const foundInvitationSchema = invitationViewSchema.extend({
  organisation: z.object({ id: z.string(), name: z.string() }),
});
export type FoundInvitation = z.infer<typeof foundInvitationSchema>;
