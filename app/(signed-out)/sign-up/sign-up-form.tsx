"use client";

import type { ReactNode } from "react";
import { api, errorMessage } from "@/app/_ui/api";
import { Field } from "@/app/_ui/field";
import { Form, useSubmission } from "@/app/_ui/form";
import { NewPasswordField } from "@/app/_ui/new-password-field";
import { InlineError } from "@/app/_ui/states";
import { type SignUp, signUpSchema } from "@/lib/contracts/accounts";
import { AppError } from "@/lib/contracts/errors";
import { EmailField } from "../email-field";
import { enter } from "../enter";
import { SubmitButton } from "../submit-button";

async function signUp(account: SignUp): Promise<void> {
  const { orgId } = await api.signUp(account);
  const next = orgId ? `/orgs/${orgId}/new` : `/invitations/${account.invitation}`;
  await enter(account, next).catch((error: unknown) => {
    throw new AppError("internal", `Your account is made, but you still need to sign in. ${errorMessage(error)}`);
  });
}

export function SignUpForm({ invitation }: { invitation?: { token: string; email: string } }): ReactNode {
  const { submit, busy, problems, error } = useSubmission(signUpSchema, signUp);
  return (
    <Form onSubmit={(fields) => submit({ ...fields, invitation: invitation?.token })} className="grid gap-4">
      <Field label="Name" name="name" autoComplete="name" required autoFocus error={problems.name} />
      <EmailField defaultValue={invitation?.email} readOnly={invitation !== undefined} error={problems.email} />
      <NewPasswordField label="Password" error={problems.password} />
      <InlineError error={error} />
      <SubmitButton busy={busy}>Sign up</SubmitButton>
    </Form>
  );
}
