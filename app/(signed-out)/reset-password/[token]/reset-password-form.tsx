"use client";

import type { ReactNode } from "react";
import { api } from "@/app/_ui/api";
import { Form, useSubmission } from "@/app/_ui/form";
import { NewPasswordField } from "@/app/_ui/new-password-field";
import { InlineError } from "@/app/_ui/states";
import { passwordResetSchema } from "@/lib/contracts/accounts";
import { enter } from "../../enter";
import { SubmitButton } from "../../submit-button";

export function ResetPasswordForm({ token, email }: { token: string; email: string }): ReactNode {
  const { submit, busy, problems, error } = useSubmission(passwordResetSchema, async (reset) => {
    await api.resetPassword(reset);
    // The link is spent, so a failure from here on is for the sign-in page.
    await enter({ email, password: reset.password }, "/").catch(() => location.replace("/sign-in"));
  });
  return (
    <Form onSubmit={(fields) => submit({ ...fields, token })} className="grid gap-4">
      <input hidden readOnly autoComplete="username" value={email} />
      <NewPasswordField label="New password" autoFocus error={problems.password} />
      <InlineError error={error} />
      <SubmitButton busy={busy}>Set the password</SubmitButton>
    </Form>
  );
}
