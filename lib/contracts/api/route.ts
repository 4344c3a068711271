import { z } from "zod";

export const API_ROOT = "/api/v1";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** What a route takes and gives. Its handler, the client, the OpenAPI document and the tests all go by this. */
export interface Route {
  /** OpenAPI's `operationId`. */
  name: string;
  summary: string;
  /** Markdown. */
  description?: string;
  /** `open`: nobody need be signed in. `account`: it is about the account itself, so a limited token is refused. */
  access?: "open" | "account";
  query?: z.ZodType;
  /** JSON. */
  body?: z.ZodType;
  /** Of `body`, where the usual limit is too low. */
  maxMegabytes?: number;
  /** The media types of a body that the handler reads for itself. */
  upload?: readonly string[];
  /** It takes an `Idempotency-Key`. */
  idempotent?: boolean;
  /** By default 200, or 204 where there is nothing to answer with. */
  status?: 200 | 201 | 202 | 303;
  /** JSON. */
  answer?: z.ZodType;
  /** The media type of an answer that is not JSON. */
  media?: string;
  /** The answer is a stream of server-sent events, each with this as its data. */
  events?: z.ZodType;
}

/** A path is relative to `API_ROOT`, with its parameters in braces. */
export type Routes = Record<`${Method} /${string}`, Route>;

export const createdSchema = z.object({ id: z.string() });

export function statusOf({ status, answer, media, events }: Route): 204 | NonNullable<Route["status"]> {
  return status ?? ((answer ?? media ?? events) ? 200 : 204);
}

export function splitKey(key: string): { method: Method; path: string } {
  const [method, path] = key.split(" ") as [Method, string];
  return { method, path };
}

export const PATH_PARAMETER = /\{(\w+)\}/g;

/** In the order of the path. */
export type ParameterNames<Key> = Key extends `${string}{${infer Name}}${infer Rest}`
  ? [Name, ...ParameterNames<Rest>]
  : [];
