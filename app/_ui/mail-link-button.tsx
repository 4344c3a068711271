"use client";

import { useMutation } from "@tanstack/react-query";
import { Mail } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "./api";
import { Button } from "./button";
import { InlineError } from "./states";

interface MailLinkProps {
  purpose: "verify" | "reset";
  email: string;
  /** Whether this server can send mail. */
  hasMail: boolean;
  children: string;
}

/** Where a mailed link can be found. */
export function whereLinkIs(email: string, hasMail: boolean): string {
  return hasMail
    ? `a link is on its way to ${email}.`
    : "the link is in the server’s log, because this server sends no mail. Ask whoever runs Proofline for it.";
}

export function MailLinkButton({ purpose, email, hasMail, children }: MailLinkProps): ReactNode {
  const { mutate, isPending, isSuccess, error } = useMutation({
    mutationFn: () => (purpose === "verify" ? api.requestVerification() : api.requestPasswordReset({ email })),
  });
  return (
    <div>
      <Button icon={Mail} busy={isPending} onClick={() => mutate()}>
        {children}
      </Button>
      <p role="status" className="text-text-2 wrap-anywhere not-empty:mt-3">
        {isSuccess && `Done: ${whereLinkIs(email, hasMail)}`}
      </p>
      <InlineError error={error} className="mt-3" />
    </div>
  );
}
