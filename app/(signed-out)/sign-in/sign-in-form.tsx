"use client";

import type { ReactNode } from "react";
import { Field } from "@/app/_ui/field";
import { Form, useSubmission } from "@/app/_ui/form";
import { InlineError } from "@/app/_ui/states";
import { credentialsSchema } from "@/lib/contracts/accounts";
import { enter } from "../enter";
import { SubmitButton } from "../submit-button";

export function SignInForm({ returnTo }: { returnTo: string }): ReactNode {
  const { submit, busy, problems, error } = useSubmission(credentialsSchema, (given) => enter(given, returnTo));
  return (
    <Form onSubmit={submit} className="grid gap-4">
      <Field
        label="Email"
        name="email"
        type="email"
        autoComplete="username"
        required
        autoFocus
        error={problems.email}
      />
      <Field
        label="Password"
        name="password"
        type="password"
        autoComplete="current-password"
        required
        error={problems.password}
      />
      <InlineError error={error} />
      <SubmitButton busy={busy}>Sign in</SubmitButton>
    </Form>
  );
}
