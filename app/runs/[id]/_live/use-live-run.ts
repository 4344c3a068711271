import { type QueryClient, useQueryClient } from "@tanstack/react-query";
import { createContext, useCallback, useEffect, useRef, useState, useSyncExternalStore } from "react";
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

/** Keeps the run's queries fresh. A hidden tab lets go: a browser has only six connections to a server. */
export function useLiveRun({ id, lastSeq }: RunView): { connected: boolean; subscribe: Subscribe } {
  const client = useQueryClient();
  const visible = useSyncExternalStore(onVisibilityChange, () => !document.hidden);
  const [connected, setConnected] = useState(true);
  const last = useRef(lastSeq);
  const listeners = useRef(new Set<Listener>());

  useEffect(() => {
    if (!visible) return;
    const refresh = {
      view: refresher(client, id, "view"),
      history: refresher(client, id, "history"),
      proof: refresher(client, id, "proof"),
      comments: refresher(client, id, "comments"),
    };
    let broken = false;
    return followStream({
      after: last.current,
      open: (after) => new EventSource(api.eventsUrl(id, after)),
      onConnection(open) {
        setConnected(open);
        // Refreshes may have failed during a break. And only a query can tell that the person has been signed out.
        if (!open || broken) for (const part of Object.values(refresh)) part();
        broken = !open;
      },
      onEvent(event) {
        last.current = event.seq;
        for (const part of staleParts(event)) refresh[part]();
        for (const listener of listeners.current) listener(event);
      },
    });
  }, [client, id, visible]);

  const subscribe = useCallback((listener: Listener) => {
    listeners.current.add(listener);
    return () => void listeners.current.delete(listener);
  }, []);
  return { connected, subscribe };
}

function refresher(client: QueryClient, runId: string, part: RunPart): () => void {
  const queryKey = ["run", runId, part];
  return throttle(async () => {
    // A first load that is still under way may have read the run before the event.
    await client.cancelQueries({ queryKey });
    await client.invalidateQueries({ queryKey });
  }, REFRESH_REST_MS);
}

function onVisibilityChange(notify: () => void): () => void {
  document.addEventListener("visibilitychange", notify);
  return () => document.removeEventListener("visibilitychange", notify);
}
