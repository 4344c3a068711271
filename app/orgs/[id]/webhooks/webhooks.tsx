"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus, Webhook } from "lucide-react";
import type { ReactNode } from "react";
import { Card, NarrowPage } from "@/app/_shell/page-parts";
import { Button } from "@/app/_ui/button";
import { Empty, Loaded } from "@/app/_ui/states";
import { useCan } from "@/app/_ui/use-can";
import { webhooksQuery } from "./queries";
import { WebhookCard } from "./webhook-card";
import { WebhookDialog } from "./webhook-dialog";

export function Webhooks({ orgId }: { orgId: string }): ReactNode {
  const query = useQuery(webhooksQuery(orgId));
  const add = (
    <Button variant="primary" icon={Plus}>
      Add a webhook
    </Button>
  );
  return (
    <NarrowPage
      title="Webhooks"
      description="Proofline tells your own systems what happens here. Each message is signed by the Standard Webhooks scheme, and tried again for more than a day."
      actions={useCan(orgId, "webhook.change") && <WebhookDialog orgId={orgId} trigger={add} />}
    >
      <Loaded query={query}>
        {(webhooks) => (
          <div className="space-y-4">
            {webhooks.length === 0 && (
              <Card>
                <Empty icon={Webhook} title="No webhooks yet">
                  Add one to hear when a run starts, waits for an answer or finishes.
                </Empty>
              </Card>
            )}
            {webhooks.map((webhook) => (
              <WebhookCard key={webhook.id} orgId={orgId} webhook={webhook} />
            ))}
          </div>
        )}
      </Loaded>
    </NarrowPage>
  );
}
