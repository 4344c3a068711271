import { type ReactNode, useState } from "react";
import { api } from "@/app/_ui/api";
import { Dialog, DialogActions, DialogSubmit } from "@/app/_ui/dialog";
import { Field } from "@/app/_ui/field";
import { Form, useSubmission } from "@/app/_ui/form";
import { ShownOnce } from "@/app/_ui/shown-once";
import { useRefresh } from "@/app/_ui/use-refresh";
import { CheckboxRow } from "@/app/projects/[id]/environment/checkbox-row";
import { newWebhookSchema, webhookEventSchema, type WebhookView } from "@/lib/contracts/webhooks";
import { EVENT_WORDS } from "./event-words";
import { webhooksQuery } from "./queries";

interface Subject {
  orgId: string;
  /** Without it, a new one is made. */
  webhook?: WebhookView;
}

export function WebhookDialog({ trigger, ...subject }: Subject & { trigger: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Dialog
      trigger={trigger}
      title={subject.webhook ? "Edit the webhook" : "New webhook"}
      open={open}
      onOpenChange={setOpen}
    >
      <WebhookForm {...subject} onSaved={() => setOpen(false)} />
    </Dialog>
  );
}

export function NewSecret({ secret }: { secret: string }): ReactNode {
  return (
    <>
      <p>Your receiver checks each message’s signature with this secret.</p>
      <ShownOnce secret={secret} label="Copy the secret" />
      <DialogActions dismiss="Done" />
    </>
  );
}

/** The secret lives in this component alone, so closing the dialog forgets it. */
function WebhookForm({ orgId, webhook, onSaved }: Subject & { onSaved: () => void }): ReactNode {
  const [secret, setSecret] = useState<string>();
  const refresh = useRefresh(webhooksQuery(orgId));
  const { submit, busy, problems, error } = useSubmission(newWebhookSchema, async (given) => {
    if (webhook) await api.changeWebhook(orgId, webhook.id, given).then(onSaved);
    else setSecret((await api.createWebhook(orgId, given)).secret);
    await refresh();
  });

  if (secret) return <NewSecret secret={secret} />;
  const events = webhookEventSchema.options;
  return (
    <Form onSubmit={(fields) => submit({ url: fields.url?.trim(), events: events.filter((event) => fields[event]) })}>
      <Field
        label="Address"
        name="url"
        inputMode="url"
        required
        mono
        autoComplete="off"
        placeholder="https://example.com/proofline"
        defaultValue={webhook?.url}
        error={problems.url}
      />
      <fieldset className="mt-4 min-w-0">
        <legend className="text-detail text-text-2 mb-1.5 font-medium">Events</legend>
        <div className="rounded-card divide-y border">
          {events.map((event) => (
            <CheckboxRow
              key={event}
              name={event}
              defaultChecked={webhook?.events.includes(event) ?? true}
              label={EVENT_WORDS[event]}
              detail={<code className="mono">{event}</code>}
            />
          ))}
        </div>
        {problems.events && (
          <p role="alert" className="text-detail text-failed mt-1.5">
            {problems.events}
          </p>
        )}
      </fieldset>
      <DialogSubmit error={error} busy={busy}>
        {webhook ? "Save" : "Add"}
      </DialogSubmit>
    </Form>
  );
}
