import { expect } from "vitest";
import { ROUTES } from "@/lib/contracts/api";
import { statusOf } from "@/lib/contracts/api/route";
import { errorAnswerSchema } from "@/lib/contracts/errors";

/** Fails unless the answer is what the table of routes declares: its status, its type, and neither fewer fields nor more. */
export async function expectAsDeclared(key: string, response: Response, route = ROUTES[key]): Promise<void> {
  const type = response.headers.get("content-type")?.split(";")[0];
  const isError = response.status >= 400;
  const schema = isError ? errorAnswerSchema : route.answer;
  const types = isError ? [] : [route.media, route.events && "text/event-stream"];

  if (!isError) expect(response.status, `The status of ${key}`).toBe(statusOf(route));
  const declared = [schema && "application/json", ...types].filter(Boolean);
  expect(declared.length > 0 ? declared : [undefined], `The media type of ${key}`).toContain(type);
  if (type !== "application/json") return;

  const answer = await response.clone().json();
  const { data, error } = schema.safeParse(answer);
  expect(error?.issues, `The answer of ${key} must fit its schema`).toBeUndefined();
  expect(answer, `The answer of ${key} must hold only what its schema declares`).toEqual(data);
}
