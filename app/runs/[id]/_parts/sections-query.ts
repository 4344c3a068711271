import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { api } from "@/app/_ui/api";
import type { SectionView } from "@/lib/contracts/parts";
import { useRun } from "../_run/run-context";

/** Sections change only before a checkpoint opens, or when a part is added. They may be long, so they are read once. */
export function useSections(): UseQueryResult<SectionView[]> {
  const { id, checkpoints, manifest } = useRun();
  return useQuery({
    queryKey: ["sections", id, checkpoints.length, manifest?.parts.length],
    queryFn: async () => (await api.listSections(id)).sections,
    staleTime: Infinity,
  });
}
