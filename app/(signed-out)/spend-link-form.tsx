"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/app/_ui/api";
import { Form } from "@/app/_ui/form";
import { InlineError } from "@/app/_ui/states";
import { SubmitButton } from "./submit-button";

/** Each gives the page to go to. */
const SPEND = {
  invitation: (token: string) => api.acceptInvitation(token).then(({ orgId }) => `/orgs/${orgId}`),
  verification: (token: string) => api.verifyEmail(token).then(() => "/verify-email"),
};

interface SpendLinkProps {
  link: keyof typeof SPEND;
  token: string;
  children: string;
}

/** Waits for a press, because mail scanners open links and run their scripts. */
export function SpendLinkForm({ link, token, children }: SpendLinkProps): ReactNode {
  const { mutate, isPending, isSuccess, error } = useMutation({
    mutationFn: SPEND[link],
    onSuccess: (path) => location.replace(path),
  });
  return (
    <Form onSubmit={() => mutate(token)} className="grid gap-3">
      <InlineError error={error} />
      <SubmitButton busy={isPending || isSuccess}>{children}</SubmitButton>
    </Form>
  );
}
