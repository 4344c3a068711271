import { queryOptions } from "@tanstack/react-query";
import { api } from "@/app/_ui/api";
import { pagedQuery } from "@/app/_ui/paging";

const LIVE_MS = 2000;
const SLOW_MS = 15_000;

/** One page holds all that an organisation may have. */
export const webhooksQuery = (orgId: string) =>
  queryOptions({
    queryKey: ["org", orgId, "webhooks"],
    queryFn: async () => (await api.listWebhooks(orgId)).webhooks,
    refetchInterval: SLOW_MS,
  });

export const deliveriesQuery = (orgId: string, id: string) =>
  pagedQuery(
    ["org", orgId, "webhooks", id],
    "deliveries",
    (page) => api.listWebhookDeliveries(orgId, id, { ...page, limit: 10 }),
    LIVE_MS,
  );
