"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { Field } from "@/app/_ui/field";
import { Form, useSubmission } from "@/app/_ui/form";
import { InlineError } from "@/app/_ui/states";
import { credentialsSchema } from "@/lib/contracts/accounts";
import { AppError } from "@/lib/contracts/errors";
import { EmailField } from "../email-field";
import { enter } from "../enter";
import { SubmitButton } from "../submit-button";

/** `failure`: why signing in through a provider came back here. */
export function SignInForm({ returnTo, failure }: { returnTo: string; failure?: string }): ReactNode {
  const { submit, busy, problems, error } = useSubmission(credentialsSchema, (given) => enter(given, returnTo));
  return (
    <Form onSubmit={submit} className="grid gap-4">
      <EmailField autoFocus error={problems.email} />
      <Field
        label="Password"
        name="password"
        type="password"
        autoComplete="current-password"
        required
        error={problems.password}
      />
      <InlineError error={error ?? (failure && new AppError("invalid", failure))} />
      <SubmitButton busy={busy}>Sign in</SubmitButton>
      <Link href="/forgot-password" className="link text-detail justify-self-center underline">
        Forgot your password?
      </Link>
    </Form>
  );
}
