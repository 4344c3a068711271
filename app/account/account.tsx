"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { Card, NarrowPage, Section } from "@/app/_shell/page-parts";
import { SettingsForm } from "@/app/_shell/settings-form";
import { api } from "@/app/_ui/api";
import { Field } from "@/app/_ui/field";
import { useSubmission } from "@/app/_ui/form";
import { MailLinkButton } from "@/app/_ui/mail-link-button";
import { queries } from "@/app/_ui/queries";
import { Loaded } from "@/app/_ui/states";
import { Tag } from "@/app/_ui/tag";
import { useRefresh } from "@/app/_ui/use-refresh";
import { accountChangeSchema } from "@/lib/contracts/accounts";
import { PasswordForm } from "./password-form";

export function Account({ hasMail }: { hasMail: boolean }): ReactNode {
  const account = useQuery(queries.account());
  return (
    <NarrowPage title="Your account" description="The same in all your organisations.">
      <Loaded query={account}>
        {({ name, email, verification, hasPassword }) => (
          <>
            <NameForm name={name} />
            <Section title="Email address">
              <Card className="space-y-3 p-4 sm:p-5">
                <p className="flex flex-wrap items-center gap-2 font-medium wrap-anywhere">
                  {email}
                  {verification === "verified" ? <Tag tone="proven">Verified</Tag> : <Tag>Not verified</Tag>}
                </p>
                {verification !== "verified" && (
                  <MailLinkButton purpose="verify" email={email} hasMail={hasMail}>
                    Send a link to verify it
                  </MailLinkButton>
                )}
              </Card>
            </Section>
            {hasPassword ? (
              <Section title="Password" description="Changing it ends your other sign-ins. Personal tokens stay.">
                <PasswordForm email={email} />
              </Section>
            ) : (
              <Section title="Password" description="You have none, and sign in through a provider.">
                <MailLinkButton purpose="reset" email={email} hasMail={hasMail}>
                  Send a link to set one
                </MailLinkButton>
              </Section>
            )}
          </>
        )}
      </Loaded>
    </NarrowPage>
  );
}

function NameForm({ name }: { name: string }): ReactNode {
  const refresh = useRefresh(queries.account());
  const submission = useSubmission(accountChangeSchema, async (change) => {
    await api.changeAccount(change);
    await refresh();
    toast.success("Saved.");
  });
  return (
    <SettingsForm submission={submission}>
      <Field
        label="Name"
        name="name"
        autoComplete="name"
        required
        defaultValue={name}
        error={submission.problems.name}
        className="max-w-sm"
      />
    </SettingsForm>
  );
}
