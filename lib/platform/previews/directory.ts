import type { IncomingMessage } from "node:http";
import { redis } from "../redis";

/** Its worker says it again every few seconds, so an entry outlives neither the worker nor a loss of Redis. */
const KEPT_SECONDS = 15;

/** Where a worker listens for previews. */
export interface Holder {
  host: string;
  port: number;
}

/** The first label of a preview's host name tells it from the others. */
export function labelOf({ headers }: IncomingMessage): string {
  return headers.host?.toLowerCase().split(".")[0] ?? "";
}

export async function announcePreview(label: string, holder: Holder): Promise<void> {
  await redis().set(`preview-holder:${label}`, JSON.stringify(holder), "EX", KEPT_SECONDS);
}

export async function findHolder(label: string): Promise<Holder | null> {
  return JSON.parse((await redis().get(`preview-holder:${label}`)) ?? "null") as Holder | null;
}
