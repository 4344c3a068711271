import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { RunEvent } from "@/lib/contracts/events";
import type { StandaloneKind, StandaloneView } from "@/lib/contracts/standalone";
import { api } from "./api";
import { followStream } from "./follow-stream";

const KEPT_EVENTS = 2000;

/** Keeps a phase that belongs to no run fresh, with the end of its log. Its stream closes when the phase ends. */
export function useStandalonePhase<Kind extends StandaloneKind>(
  known: StandaloneView<Kind>,
): { phase: StandaloneView<Kind>; events: RunEvent[] } {
  const { id } = known;
  const client = useQueryClient();
  const { data } = useQuery({ queryKey: ["phase", id], queryFn: () => api.getStandalonePhase<Kind>(id) });
  const [log, setLog] = useState<{ id: string; events: RunEvent[] }>({ id, events: [] });

  useEffect(() => {
    const queryKey = ["phase", id];
    // A first load that is still under way may have read the phase before the event.
    const refresh = () => client.cancelQueries({ queryKey }).then(() => client.invalidateQueries({ queryKey }));
    const stop = followStream({
      after: 0,
      url: (after) => api.phaseEventsUrl(id, after),
      onEvent(event) {
        setLog((kept) => ({ id, events: [...(event.seq > 1 ? kept.events.slice(1 - KEPT_EVENTS) : []), event] }));
        if (event.type.startsWith("phase.")) void refresh();
        if (event.type === "phase.ended") stop();
      },
    });
    return stop;
  }, [client, id]);

  return { phase: data ?? known, events: log.id === id ? log.events : [] };
}
