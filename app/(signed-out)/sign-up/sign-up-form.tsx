"use client";

import type { ReactNode } from "react";
import { api, errorMessage } from "@/app/_ui/api";
import { Field } from "@/app/_ui/field";
import { Form, useSubmission } from "@/app/_ui/form";
import { InlineError } from "@/app/_ui/states";
import { MIN_PASSWORD_LENGTH, type SignUp, signUpSchema } from "@/lib/contracts/accounts";
import { AppError } from "@/lib/contracts/errors";
import { enter } from "../enter";
import { SubmitButton } from "../submit-button";

async function signUp(account: SignUp): Promise<void> {
  const { orgId } = await api.signUp(account);
  await enter(account, `/orgs/${orgId}/new`).catch((error: unknown) => {
    throw new AppError("internal", `Your account is made, but you still need to sign in. ${errorMessage(error)}`);
  });
}

export function SignUpForm(): ReactNode {
  const { submit, busy, problems, error } = useSubmission(signUpSchema, signUp);
  return (
    <Form onSubmit={submit} className="grid gap-4">
      <Field label="Name" name="name" autoComplete="name" required autoFocus error={problems.name} />
      <Field label="Email" name="email" type="email" autoComplete="username" required error={problems.email} />
      <Field
        label="Password"
        name="password"
        type="password"
        autoComplete="new-password"
        required
        hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}
        error={problems.password}
      />
      <InlineError error={error} />
      <SubmitButton busy={busy}>Sign up</SubmitButton>
    </Form>
  );
}
