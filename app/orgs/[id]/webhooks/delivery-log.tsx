import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { CopyBlock } from "@/app/_ui/copy-button";
import { formatDate, formatTime } from "@/app/_ui/format";
import { ProgressMark } from "@/app/_ui/marks";
import { ShowMore } from "@/app/_ui/paging";
import { ErrorState, InlineError, Loading } from "@/app/_ui/states";
import { useRefresh } from "@/app/_ui/use-refresh";
import { Disclosure } from "@/app/runs/[id]/_run/disclosure";
import type { WebhookDeliveryView, WebhookView } from "@/lib/contracts/webhooks";
import { EVENT_WORDS } from "./event-words";
import { deliveriesQuery } from "./queries";

interface Subject {
  orgId: string;
  webhook: WebhookView;
}

const MARKS = { pending: "live", delivered: "done", failed: "failed" } as const;

const when = (at: string): string => `${formatDate(at)}, ${formatTime(at)}`;

export function DeliveryLog({ orgId, webhook }: Subject): ReactNode {
  const query = useInfiniteQuery(deliveriesQuery(orgId, webhook.id));
  if (!query.data)
    return query.error ? <ErrorState error={query.error} onRetry={query.refetch} /> : <Loading rows={1} />;
  if (query.data.length === 0) return <p className="text-text-3 px-4 py-3">Nothing has been sent to it yet.</p>;
  return (
    <>
      <ol aria-label="Deliveries" className="divide-y">
        {query.data.map((delivery) => (
          <li key={delivery.id}>
            <Delivery orgId={orgId} webhook={webhook} delivery={delivery} />
          </li>
        ))}
      </ol>
      <div className="border-t px-4 pb-3 empty:hidden">
        <ShowMore query={query}>Show earlier deliveries</ShowMore>
      </div>
    </>
  );
}

function outcomeOf({ status, tries, nextTryAt }: WebhookDeliveryView): string {
  if (status !== "pending") return status === "delivered" ? "Delivered" : "Not delivered";
  return nextTryAt && tries.at(-1)?.problem ? `Next try at ${formatTime(nextTryAt)}` : "Sending";
}

function Delivery({ orgId, webhook, delivery }: Subject & { delivery: WebhookDeliveryView }): ReactNode {
  const { id, event, status, body, tries, createdAt } = delivery;
  const refresh = useRefresh(deliveriesQuery(orgId, webhook.id));
  const again = useMutation({ mutationFn: () => api.redeliverWebhook(orgId, webhook.id, id), onSuccess: refresh });
  return (
    <Disclosure
      summaryClassName="hover:bg-sunken min-h-9 px-4 py-1.5"
      summary={
        <>
          <ProgressMark state={MARKS[status]} />
          <span className="min-w-0 flex-1 font-medium">{EVENT_WORDS[event]}</span>
          <span className={status === "failed" ? "text-failed" : "text-text-2"}>{outcomeOf(delivery)}</span>
          <time dateTime={createdAt} className="text-detail text-text-3 w-28 text-right max-sm:hidden">
            {when(createdAt)}
          </time>
        </>
      }
    >
      <div className="space-y-3 px-4 pt-1 pb-3">
        <ol aria-label="Tries" className="space-y-0.5 empty:hidden">
          {tries.map(({ at, httpStatus, problem, durationMs }, index) => (
            <li key={index} className="flex flex-wrap items-baseline gap-x-3">
              <time dateTime={at} className="text-detail text-text-3">
                {when(at)}
              </time>
              <span className="min-w-0 wrap-anywhere">{problem ?? `It answered ${httpStatus}.`}</span>
              <span className="text-detail text-text-3">{durationMs} ms</span>
            </li>
          ))}
        </ol>
        <p className="text-detail text-text-3">
          What is sent, under the id <code className="mono wrap-anywhere">{id}</code>:
        </p>
        <CopyBlock text={JSON.stringify(JSON.parse(body), null, 2)} label="Copy what is sent" />
        {webhook.enabled && (
          <Button size="small" icon={RotateCw} busy={again.isPending} onClick={() => again.mutate()}>
            Send again
          </Button>
        )}
        <InlineError error={again.error} />
      </div>
    </Disclosure>
  );
}
