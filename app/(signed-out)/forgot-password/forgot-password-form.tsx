"use client";

import { type ReactNode, useState } from "react";
import { api } from "@/app/_ui/api";
import { Form, useSubmission } from "@/app/_ui/form";
import { whereLinkIs } from "@/app/_ui/mail-link-button";
import { InlineError } from "@/app/_ui/states";
import { resetRequestSchema } from "@/lib/contracts/accounts";
import { EmailField } from "../email-field";
import { SubmitButton } from "../submit-button";

export function ForgotPasswordForm({ hasMail }: { hasMail: boolean }): ReactNode {
  const [askedFor, setAskedFor] = useState<string>();
  const { submit, busy, problems, error } = useSubmission(resetRequestSchema, async (request) => {
    setAskedFor(undefined);
    await api.requestPasswordReset(request);
    setAskedFor(request.email);
  });
  return (
    <Form onSubmit={submit} className="grid gap-4">
      <EmailField autoFocus error={problems.email} />
      <InlineError error={error} />
      {askedFor && (
        <p role="status" className="rounded-card bg-hover text-text-2 px-3 py-2 wrap-anywhere">
          If that address has an account, {whereLinkIs(askedFor, hasMail)}
        </p>
      )}
      <SubmitButton busy={busy}>Send the link</SubmitButton>
    </Form>
  );
}
