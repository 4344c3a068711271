import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { Card } from "@/app/_shell/page-parts";
import { SettingsForm } from "@/app/_shell/settings-form";
import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import { Field } from "@/app/_ui/field";
import { useSubmission } from "@/app/_ui/form";
import { queries } from "@/app/_ui/queries";
import { useRefresh } from "@/app/_ui/use-refresh";
import { slackChannelSchema } from "@/lib/contracts/notices";

interface WebhookFormProps {
  orgId: string;
  label: string;
  isSet: boolean;
  /** Null removes it. */
  save: (webhook: string | null) => Promise<unknown>;
}

export function WebhookForm({ orgId, label, isSet, save }: WebhookFormProps): ReactNode {
  const refresh = useRefresh(queries.notices(orgId));
  const submission = useSubmission(slackChannelSchema, ({ webhook }) => save(webhook).then(refresh));

  if (isSet) {
    return (
      <Card className="flex items-center gap-2 px-4 py-3 sm:px-5">
        <Check size={15} className="text-proven" />
        <span className="flex-1">{label} is set.</span>
        <Confirm
          trigger={<Button size="small">Remove</Button>}
          title="Remove the webhook?"
          description="Nothing more is posted to it."
          action="Remove"
          onConfirm={() => save(null).then(refresh)}
        />
      </Card>
    );
  }
  return (
    <SettingsForm submission={submission}>
      <Field
        label={label}
        name="webhook"
        required
        mono
        autoComplete="off"
        placeholder="https://hooks.slack.com/services/…"
        hint="It is stored encrypted, and never shown again."
        error={submission.problems.webhook}
      />
    </SettingsForm>
  );
}
