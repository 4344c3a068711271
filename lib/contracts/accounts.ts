import { z } from "zod";
import { memberRoleSchema } from "./words";

export const MIN_PASSWORD_LENGTH = 10;

export const nameSchema = z.string().trim().min(1, "Give it a name.").max(100);
const email = z.string().trim().toLowerCase().pipe(z.email("That is not an email address.").max(254));

export const signUpSchema = z.object({
  name: nameSchema,
  email,
  password: z.string().min(MIN_PASSWORD_LENGTH, `Use at least ${MIN_PASSWORD_LENGTH} characters.`).max(200),
});
export type SignUp = z.infer<typeof signUpSchema>;

export const credentialsSchema = z.object({ email, password: z.string().max(200) });
export type Credentials = z.infer<typeof credentialsSchema>;

/** Someone who is signed in may leave out the address and password. */
export const newTokenSchema = credentialsSchema.partial().extend({ name: nameSchema });
export type NewToken = z.infer<typeof newTokenSchema>;

export const tokenViewSchema = z.object({
  id: z.string(),
  name: z.string(),
  createdAt: z.iso.datetime(),
  lastUsedAt: z.iso.datetime().nullable(),
});
export type TokenView = z.infer<typeof tokenViewSchema>;

export const accountViewSchema = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string(),
  organisations: z.array(z.object({ id: z.string(), name: z.string(), role: memberRoleSchema })),
});
export type AccountView = z.infer<typeof accountViewSchema>;
