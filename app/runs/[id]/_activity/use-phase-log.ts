import { useMutation } from "@tanstack/react-query";
import { use, useEffect, useEffectEvent, useState } from "react";
import { api } from "@/app/_ui/api";
import type { RunEvent } from "@/lib/contracts/events";
import { throttle } from "../_live/throttle";
import { EventsContext } from "../_live/use-live-run";
import { mergeEvents } from "./merge-events";

const PAGE_SIZE = 200;
const NEAREST = 10;
const ENOUGH_TEXT = 50_000;
const MOST_EVENTS_WHILE_FOLLOWING = 2_000;
const REDRAW_REST_MS = 80;

export interface PhaseLog {
  events: RunEvent[];
  /** False until the tail has been read. */
  ready: boolean;
  hasEarlier: boolean;
  loading: boolean;
  error: Error | null;
  loadEarlier: () => void;
}

/** The tail of one phase's log, and then its live events. While `following`, the oldest are let go. */
export function usePhaseLog(runId: string, phase: string, following: boolean): PhaseLog {
  const subscribe = use(EventsContext);
  const [log, setLog] = useState({ events: [] as RunEvent[], ready: false, hasEarlier: false });

  const page = useMutation({
    mutationFn: (before: number | undefined) => readPage(runId, phase, before),
    onSuccess: ({ events, hasEarlier }) =>
      setLog((known) => ({ events: mergeEvents(known.events, events), ready: true, hasEarlier })),
  });
  const { mutate: load } = page;

  const append = useEffectEvent((arrived: RunEvent[]) =>
    setLog((known) => {
      const events = mergeEvents(known.events, arrived);
      if (!following || events.length <= MOST_EVENTS_WHILE_FOLLOWING) return { ...known, events };
      return { ...known, events: events.slice(-MOST_EVENTS_WHILE_FOLLOWING / 2), hasEarlier: true };
    }),
  );

  useEffect(() => {
    const arrived: RunEvent[] = [];
    const redraw = throttle(() => append(arrived.splice(0)), REDRAW_REST_MS);
    // Listen first, so that nothing falls between the tail and the stream.
    const unsubscribe = subscribe((event) => {
      if (!("phaseId" in event) || event.phaseId !== phase) return;
      arrived.push(event);
      redraw();
    });
    load(undefined);
    return unsubscribe;
  }, [subscribe, load, phase]);

  return {
    ...log,
    loading: page.isPending,
    error: page.error,
    loadEarlier: () => load(log.ready ? log.events[0]?.seq : undefined),
  };
}

/** An event may hold one word or a thousand lines, so a few are read first to see how many it takes to fill a lane. */
async function readPage(
  runId: string,
  phase: string,
  before?: number,
): Promise<Pick<PhaseLog, "events" | "hasEarlier">> {
  const { events: nearest } = await api.readLog(runId, { phase, before, limit: NEAREST });
  const length = nearest.reduce((sum, event) => sum + ("text" in event ? event.text.length : 0), 0);
  const hasEarlier = nearest.length === NEAREST;
  if (!hasEarlier || length >= ENOUGH_TEXT) return { events: nearest, hasEarlier };

  const { events } = await api.readLog(runId, { phase, before: nearest[0]?.seq, limit: PAGE_SIZE });
  return { events: [...events, ...nearest], hasEarlier: events.length === PAGE_SIZE };
}
