// The table is imported for its types alone, so that the browser does not load every schema.
import type { AnswerOf, QueryOf, RouteKey, SentBodyOf } from "@/lib/contracts/api";
import { API_ROOT, type ParameterNames, PATH_PARAMETER, splitKey } from "@/lib/contracts/api/route";
import { repeatSafely } from "./repeat-safely";
import { type Connection, type Query, queryString, request, type Sending } from "./request";

type Value = string | number;
type ValuesFor<Names> = Names extends [string, ...infer Rest] ? [Value, ...ValuesFor<Rest>] : [];
type PathValues<Key> = ValuesFor<ParameterNames<Key>>;

/** The ways in which a route of the table becomes a method of the client. */
export function methodsFor(connection: Connection) {
  const sendOnce = repeatSafely();

  function url(key: RouteKey, values: unknown[], query?: unknown): string {
    let index = 0;
    const path = splitKey(key).path.replace(PATH_PARAMETER, () => encodeURIComponent(String(values[index++])));
    return connection.baseUrl + API_ROOT + path + queryString((query ?? {}) as Query);
  }

  function call<Key extends RouteKey>(key: Key, values: unknown[], input: Sending & { query?: unknown } = {}) {
    return request<AnswerOf<Key>>(connection, splitKey(key).method, url(key, values, input.query), input);
  }

  const afterPath = (key: RouteKey, values: unknown[]) => values.slice(key.match(PATH_PARAMETER)?.length ?? 0);

  return {
    call,
    url,
    urlOf:
      <Key extends RouteKey>(key: Key) =>
      (...values: PathValues<Key>) =>
        url(key, values),
    plain:
      <Key extends RouteKey>(key: Key) =>
      (...values: PathValues<Key>) =>
        call(key, values),
    withQuery:
      <Key extends RouteKey>(key: Key) =>
      (...values: [...PathValues<Key>, query?: Partial<QueryOf<Key>>]) =>
        call(key, values, { query: afterPath(key, values)[0] }),
    withBody:
      <Key extends RouteKey>(key: Key) =>
      (...values: [...PathValues<Key>, body: SentBodyOf<Key>]) =>
        call(key, values, { body: afterPath(key, values)[0] }),
    /** Give a key of your own where a repeat may come from another process. */
    onlyOnce:
      <Key extends RouteKey>(key: Key) =>
      (id: string, body: SentBodyOf<Key>, options: { idempotencyKey?: string } = {}) =>
        sendOnce(JSON.stringify([key, id, body]), options.idempotencyKey, (idempotencyKey) =>
          call(key, [id], { body, idempotencyKey }),
        ),
  };
}
