import { useQuery, useQueryClient } from "@tanstack/react-query";
import { api } from "@/app/_ui/api";
import { queries } from "@/app/_ui/queries";
import type { ProviderHealth } from "@/lib/contracts/provider-health";
import type { Vendor } from "@/lib/contracts/words";

const WHILE_TESTING_MS = 700;
const OTHERWISE_MS = 5000;

export function useHealth(orgId: string, vendor: Vendor): { health?: ProviderHealth; refresh(): Promise<void> } {
  const client = useQueryClient();
  // Under the providers' key, so that a change of key reads it again.
  const queryKey = [...queries.providers(orgId).queryKey, "health"];
  const { data } = useQuery({
    queryKey,
    queryFn: async () => (await api.getProviderHealth(orgId)).providers,
    refetchInterval: ({ state }) => (state.data?.some(({ test }) => test?.underWay) ? WHILE_TESTING_MS : OTHERWISE_MS),
  });
  return {
    health: data?.find((health) => health.vendor === vendor),
    refresh: () => client.invalidateQueries({ queryKey }),
  };
}
