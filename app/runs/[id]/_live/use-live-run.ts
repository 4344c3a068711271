import { type QueryClient, useQueryClient } from "@tanstack/react-query";
import { createContext, useCallback, useEffect, useRef, useState } from "react";
import { api } from "@/app/_ui/api";
import { followStream } from "@/app/_ui/follow-stream";
import type { RunEvent } from "@/lib/contracts/events";
import type { RunView } from "@/lib/contracts/runs";
import { type RunPart, staleParts } from "./stale-parts";
import { throttle } from "./throttle";

const REFRESH_REST_MS = 400;

type Listener = (event: RunEvent) => void;
type Subscribe = (listener: Listener) => () => void;

/** Hands out the events of the page's one stream. */
export const EventsContext = createContext<Subscribe>(() => () => {});

/** Keeps the run's queries fresh. */
export function useLiveRun({ id, lastSeq }: RunView): { trouble: string | null; subscribe: Subscribe } {
  const client = useQueryClient();
  const [trouble, setTrouble] = useState<string | null>(null);
  const last = useRef(lastSeq);
  const listeners = useRef(new Set<Listener>());

  useEffect(() => {
    const refresh = {
      view: refresher(client, id, "view"),
      history: refresher(client, id, "history"),
      proof: refresher(client, id, "proof"),
      comments: refresher(client, id, "comments"),
    };
    let broken = false;
    return followStream({
      after: last.current,
      url: (after) => api.eventsUrl(id, after),
      onTrouble(sentence) {
        setTrouble(sentence);
        // Refreshes may have failed during a break. And only a query can tell that the person has been signed out.
        if (sentence || broken) for (const part of Object.values(refresh)) part();
        broken = sentence !== null;
      },
      onEvent(event) {
        last.current = event.seq;
        for (const part of staleParts(event)) refresh[part]();
        for (const listener of listeners.current) listener(event);
      },
    });
  }, [client, id]);

  const subscribe = useCallback((listener: Listener) => {
    listeners.current.add(listener);
    return () => void listeners.current.delete(listener);
  }, []);
  return { trouble, subscribe };
}

function refresher(client: QueryClient, runId: string, part: RunPart): () => void {
  const queryKey = ["run", runId, part];
  return throttle(async () => {
    // A first load that is still under way may have read the run before the event.
    await client.cancelQueries({ queryKey });
    await client.invalidateQueries({ queryKey });
  }, REFRESH_REST_MS);
}
