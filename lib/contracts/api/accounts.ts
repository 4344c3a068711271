import { z } from "zod";
import {
  accountChangeSchema,
  accountViewSchema,
  newTokenSchema,
  passwordChangeSchema,
  passwordResetSchema,
  resetRequestSchema,
  signUpSchema,
  tokenViewSchema,
  verificationSchema,
} from "../accounts";
import { linkHolderSchema } from "../links";
import { pageOf, pageQuerySchema } from "../paging";
import { createdSchema, type Routes } from "./route";

export const accountRoutes = {
  "POST /signup": {
    name: "signUp",
    summary: "Make an account",
    description: "This also makes the person's first organisation, unless they come with an invitation.",
    access: "open",
    body: signUpSchema,
    status: 201,
    answer: createdSchema.extend({ orgId: z.string().nullable() }),
  },
  "POST /tokens": {
    name: "createToken",
    summary: "Make a personal token",
    description:
      "Give `email` and `password`, or be signed in with a cookie or a token without limits. The token is shown only here.",
    access: "open",
    body: newTokenSchema,
    status: 201,
    answer: createdSchema.extend({ token: z.string() }),
  },
  "GET /tokens": {
    name: "listTokens",
    summary: "List your tokens",
    description: "Newest first.",
    access: "account",
    query: pageQuerySchema,
    answer: pageOf("tokens", tokenViewSchema),
  },
  "DELETE /tokens/{id}": { name: "deleteToken", summary: "Revoke a token", access: "account" },
  "GET /me": {
    name: "getAccount",
    summary: "Read your account and its organisations",
    description: "A token for one organisation is shown only that one.",
    answer: accountViewSchema,
  },
  "PATCH /me": {
    name: "changeAccount",
    summary: "Change your name",
    access: "account",
    body: accountChangeSchema,
    answer: accountViewSchema,
  },
  "PUT /me/password": {
    name: "changePassword",
    summary: "Change your password",
    description: "This ends every other sign-in. Personal tokens stay.",
    access: "account",
    body: passwordChangeSchema,
  },
  "POST /me/verification": {
    name: "requestVerification",
    summary: "Ask for a link that verifies your address",
    access: "account",
  },
  "GET /verifications/{token}": {
    name: "getVerification",
    summary: "Look at a verification link",
    description: "Looking spends nothing.",
    access: "open",
    answer: linkHolderSchema,
  },
  "POST /me/verification/complete": {
    name: "verifyEmail",
    summary: "Verify your address",
    access: "account",
    body: verificationSchema,
  },
  "POST /password-resets": {
    name: "requestPasswordReset",
    summary: "Ask for a link that resets a password",
    description: "The answer is the same whether or not the address has an account.",
    access: "open",
    body: resetRequestSchema,
  },
  "GET /password-resets/{token}": {
    name: "getPasswordReset",
    summary: "Look at a reset link",
    description: "Looking spends nothing.",
    access: "open",
    answer: linkHolderSchema,
  },
  "POST /password-resets/complete": {
    name: "resetPassword",
    summary: "Reset a password",
    description: "This ends every sign-in and revokes every personal token.",
    access: "open",
    body: passwordResetSchema,
  },
} as const satisfies Routes;
