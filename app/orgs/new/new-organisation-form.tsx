"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Field } from "@/app/_ui/field";
import { Form, useSubmission } from "@/app/_ui/form";
import { queries } from "@/app/_ui/queries";
import { InlineError } from "@/app/_ui/states";
import { newOrganisationSchema } from "@/lib/contracts/organisations";

export function NewOrganisationForm({ wayOut }: { wayOut: ReactNode }): ReactNode {
  const router = useRouter();
  const client = useQueryClient();
  const { submit, busy, problems, error } = useSubmission(newOrganisationSchema, async (organisation) => {
    const { id } = await api.createOrganisation(organisation);
    client.removeQueries(queries.account());
    router.push(`/orgs/${id}/new`);
  });
  return (
    <Form onSubmit={submit} className="grid gap-4">
      <Field label="Name" name="name" required autoFocus error={problems.name} />
      <InlineError error={error} />
      <div className="flex justify-end gap-2">
        {wayOut}
        <Button type="submit" variant="primary" busy={busy}>
          Make organisation
        </Button>
      </div>
    </Form>
  );
}
