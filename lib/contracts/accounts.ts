import { z } from "zod";
import { memberRoleSchema } from "./words";

export const MIN_PASSWORD_LENGTH = 10;

export const nameSchema = z.string().trim().min(1, "Give it a name.").max(100);
export const emailSchema = z.string().trim().toLowerCase().pipe(z.email("That is not an email address.").max(254));
const newPassword = z.string().min(MIN_PASSWORD_LENGTH, `Use at least ${MIN_PASSWORD_LENGTH} characters.`).max(200);
const linkToken = z.string().max(200);

export const signUpSchema = z.object({
  name: nameSchema,
  email: emailSchema,
  password: newPassword,
  /** The token of an invitation to this address. Signing up does not spend it. */
  invitation: linkToken.optional(),
});
export type SignUp = z.infer<typeof signUpSchema>;

export const credentialsSchema = z.object({ email: emailSchema, password: z.string().max(200) });
export type Credentials = z.infer<typeof credentialsSchema>;

export const accountChangeSchema = z.object({ name: nameSchema });
export type AccountChange = z.infer<typeof accountChangeSchema>;

export const passwordChangeSchema = z.object({ currentPassword: z.string().max(200), password: newPassword });
export type PasswordChange = z.infer<typeof passwordChangeSchema>;

export const resetRequestSchema = z.object({ email: emailSchema });
export type ResetRequest = z.infer<typeof resetRequestSchema>;

export const passwordResetSchema = z.object({ token: linkToken, password: newPassword });
export type PasswordReset = z.infer<typeof passwordResetSchema>;

export const verificationSchema = z.object({ token: linkToken });

export const newTokenSchema = credentialsSchema.partial().extend({
  name: nameSchema,
  orgId: z.string().min(1).max(100).optional().describe("The one organisation in which it works."),
  readOnly: z.boolean().optional().describe("It can read and fetch, and change nothing."),
  expiresAt: z.iso
    .datetime({ offset: true, error: "Give a time such as 2030-03-31T12:00:00Z." })
    .optional()
    .describe("When it stops working."),
});
export type NewToken = z.infer<typeof newTokenSchema>;

const tokenLimitsSchema = z.object({
  orgId: z.string().nullable(),
  readOnly: z.boolean(),
  expiresAt: z.iso.datetime().nullable(),
});
export type TokenLimits = z.infer<typeof tokenLimitsSchema>;

export const tokenViewSchema = z.object({
  id: z.string(),
  name: z.string(),
  ...tokenLimitsSchema.shape,
  createdAt: z.iso.datetime(),
  lastUsedAt: z.iso.datetime().nullable(),
});
export type TokenView = z.infer<typeof tokenViewSchema>;

export const accountViewSchema = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string(),
  /** `required`: the address is unverified, and the operator lets nobody work until it is. */
  verification: z.enum(["verified", "unverified", "required"]),
  hasPassword: z.boolean(),
  organisations: z.array(z.object({ id: z.string(), name: z.string(), role: memberRoleSchema })),
  token: tokenLimitsSchema.nullable().describe("The limits of the token that asks. Null for a browser's cookie."),
});
export type AccountView = z.infer<typeof accountViewSchema>;
