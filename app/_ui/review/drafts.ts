import { useQuery } from "@tanstack/react-query";
import { useMemo, useSyncExternalStore } from "react";
import { z } from "zod";
import { anchorSchema } from "@/lib/contracts/reviews";
import { queries } from "../queries";

const draftSchema = z.object({
  id: z.string(),
  anchor: anchorSchema,
  replyTo: z.number().nullable(),
  text: z.string(),
  editing: z.boolean(),
});
export type Draft = z.infer<typeof draftSchema>;

interface Drafts {
  all: Draft[];
  /** Those with a text, which the next review takes. */
  written: Draft[];
  begin: (anchor: Draft["anchor"], replyTo?: number) => void;
  change: (id: string, change: Partial<Draft>) => void;
  remove: (ids: string[]) => void;
}

/** A browser may refuse storage, or have no room left. Drafts then last as long as the page. */
const unstored = new Map<string, string>();
const listeners = new Set<() => void>();

function read(key: string): string {
  try {
    return unstored.get(key) ?? localStorage.getItem(key) ?? "[]";
  } catch {
    return "[]";
  }
}

function parse(json: string): Draft[] {
  try {
    return z.array(draftSchema).parse(JSON.parse(json));
  } catch {
    return [];
  }
}

function update(key: string, change: (drafts: Draft[]) => Draft[]): void {
  const drafts = change(parse(read(key)));
  try {
    if (drafts.length > 0) localStorage.setItem(key, JSON.stringify(drafts));
    else localStorage.removeItem(key);
    unstored.delete(key);
  } catch {
    unstored.set(key, JSON.stringify(drafts));
  }
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  addEventListener("storage", listener);
  return () => {
    listeners.delete(listener);
    removeEventListener("storage", listener);
  };
}

/** This person's comments on a run that are not sent yet, kept from the first keystroke and shared by their tabs. */
export function useDrafts(runId: string): Drafts {
  const key = `review:${useQuery(queries.account()).data?.id}:${runId}`;
  const json = useSyncExternalStore(
    subscribe,
    () => read(key),
    () => "[]",
  );
  const all = useMemo(() => parse(json), [json]);
  const actions = useMemo(() => actionsOn(key), [key]);
  return { all, written: all.filter(({ text }) => text.trim() !== ""), ...actions };
}

function actionsOn(key: string): Omit<Drafts, "all" | "written"> {
  return {
    begin(anchor, replyTo) {
      // `randomUUID` is missing on plain HTTP.
      const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
      const begun = { id, anchor, replyTo: replyTo ?? null, text: "", editing: true };
      update(key, (drafts) => [...drafts.filter(({ text }) => text !== ""), begun]);
    },
    change: (id, change) => update(key, (drafts) => drafts.map((one) => (one.id === id ? { ...one, ...change } : one))),
    remove: (ids) => update(key, (drafts) => drafts.filter(({ id }) => !ids.includes(id))),
  };
}
