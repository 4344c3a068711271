import { useMutation } from "@tanstack/react-query";
import { Send } from "lucide-react";
import type { ReactNode } from "react";
import { Card } from "@/app/_shell/page-parts";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Confirm, Dialog, DialogActions } from "@/app/_ui/dialog";
import { InlineError } from "@/app/_ui/states";
import { Tag } from "@/app/_ui/tag";
import { useRefresh } from "@/app/_ui/use-refresh";
import type { WebhookView } from "@/lib/contracts/webhooks";
import { DeliveryLog } from "./delivery-log";
import { webhooksQuery } from "./queries";
import { NewSecret, WebhookDialog } from "./webhook-dialog";

export function WebhookCard({ orgId, webhook }: { orgId: string; webhook: WebhookView }): ReactNode {
  const { id, url, events, enabled } = webhook;
  const refresh = useRefresh(webhooksQuery(orgId));
  const test = useMutation({ mutationFn: () => api.testWebhook(orgId, id), onSuccess: refresh });
  const turn = useMutation({
    mutationFn: () => api.changeWebhook(orgId, id, { enabled: !enabled }),
    onSuccess: refresh,
  });

  return (
    <Card role="group" aria-label={url}>
      <div className="space-y-2.5 border-b px-4 py-3">
        <h2 className="flex items-baseline gap-2">
          <code className="mono min-w-0 font-medium wrap-anywhere">{url}</code>
          {!enabled && <Tag tone="person">Turned off</Tag>}
        </h2>
        <p className="flex flex-wrap gap-1">
          {events.map((event) => (
            <Tag key={event}>{event}</Tag>
          ))}
        </p>
        <div className="flex flex-wrap gap-2">
          {enabled && (
            <Button size="small" icon={Send} busy={test.isPending} onClick={() => test.mutate()}>
              Send a test
            </Button>
          )}
          <WebhookDialog orgId={orgId} webhook={webhook} trigger={<Button size="small">Edit</Button>} />
          <Dialog trigger={<Button size="small">New secret</Button>} title="Replace the secret">
            <ReplaceSecret orgId={orgId} id={id} />
          </Dialog>
          <Button size="small" busy={turn.isPending} onClick={() => turn.mutate()}>
            {enabled ? "Turn off" : "Turn on"}
          </Button>
          <Confirm
            trigger={<Button size="small">Remove</Button>}
            title="Remove the webhook?"
            description="Its delivery log goes with it, and nothing more is sent to it."
            action="Remove"
            onConfirm={() => api.deleteWebhook(orgId, id).then(refresh)}
          />
        </div>
        <InlineError error={turn.error ?? test.error} />
      </div>
      <DeliveryLog orgId={orgId} webhook={webhook} />
    </Card>
  );
}

function ReplaceSecret({ orgId, id }: { orgId: string; id: string }): ReactNode {
  const replace = useMutation({ mutationFn: () => api.replaceWebhookSecret(orgId, id), gcTime: 0 });
  if (replace.data) return <NewSecret secret={replace.data.secret} />;
  return (
    <>
      <p>
        The present one stops being used at once. What your receiver refuses until it has the new one is tried again.
      </p>
      <InlineError error={replace.error} className="mt-3" />
      <DialogActions>
        <Button variant="primary" busy={replace.isPending} onClick={() => replace.mutate()}>
          Replace
        </Button>
      </DialogActions>
    </>
  );
}
