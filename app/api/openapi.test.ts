import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { ROUTES } from "@/lib/contracts/api";
import { openApiDocument } from "@/lib/contracts/openapi/document";
import { operationsOf } from "@/lib/contracts/openapi/format";
import { breachesOf } from "@/scripts/api-baseline/breaches";
import { BASELINE_FILE, formatPromises, parsePromises } from "@/scripts/api-baseline/file";
import { promisesOf } from "@/scripts/api-baseline/promises";
import { aPerson } from "@/test/accounts";
import { expectAsDeclared } from "@/test/declared-answers";
import { furnish, TENANT_ROUTES } from "@/test/route-table";
import { call, routeOf, routes } from "@/test/web";

const { body: document } = await call(null, "GET", "/openapi.json");
const operations = operationsOf(document);
const documented = operations.map(({ method, path }) => `${method} ${path}`).sort();

const pathOf = (file) => file.slice("/api/v1".length).replaceAll("[", "{").replaceAll("]", "}");

describe("the served document", () => {
  test("has every method of every route and no other, and each handler serves the entry that its file stands for", async () => {
    const served = [];
    for (const { path, load } of routes.filter(({ path, rest }) => path.startsWith("/api/v1/") && !rest)) {
      for (const [method, handler] of Object.entries(await load()).filter(([name]) => /^[A-Z]+$/.test(name))) {
        expect(handler.key, `${method} in app${path}/route.ts`).toBe(`${method} ${pathOf(path)}`);
        served.push(handler.key);
      }
    }
    expect(documented).toEqual(served.sort());
    expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
  });

  test("has no route that the client lacks", () => {
    const client = readFileSync("lib/client/api.ts", "utf8");

    // A git host calls its hook; no client does.
    expect(
      documented.filter((key) => !client.includes(`"${key}"`) && !(ROUTES[key].upload && ROUTES[key].access)),
    ).toEqual([]);
  });

  test("fits real requests and answers, as a validator of JSON Schema reads it", async () => {
    const ajv = new Ajv2020({ strict: false, validateFormats: false });
    const problemsOf = (schema, value) => {
      const validate = ajv.compile({ ...schema, components: document.components });
      return validate(value) ? [] : validate.errors;
    };
    const owner = await aPerson();
    const ids = await furnish(owner);

    for (const [method, example, , status, body] of TENANT_ROUTES) {
      const { requestBody, responses } =
        document.paths[pathOf(routeOf(`/api/v1${example.split("?")[0]}`).path)][method.toLowerCase()];
      const sent = typeof body === "function" ? body(ids) : body;
      const asked = requestBody?.content["application/json"]?.schema;
      if (asked) expect(problemsOf(asked, sent ?? {}), `${method} ${example}`).toEqual([]);

      const answered = (responses[status] ?? responses.default).content?.["application/json"]?.schema;
      if (method !== "GET" || !answered) continue;
      const answer = await call(
        owner,
        method,
        example.replace(/\b[A-Z_]{3,}\b/g, (name) => ids[name]),
      );
      expect(problemsOf(answered, answer.body), example).toEqual([]);
    }
  });
});

test("an answer that strays from its schema fails whichever test asked for it", async () => {
  const check = (body, status = 201) => expectAsDeclared("POST /orgs", Response.json(body, { status }));

  await check({ id: "org_1" });
  await expect(check({ id: 1 })).rejects.toThrow("must fit its schema");
  await expect(check({})).rejects.toThrow("must fit its schema");
  await expect(check({ id: "org_1", secret: "" })).rejects.toThrow("only what its schema declares");
  await expect(check({ id: "org_1" }, 200)).rejects.toThrow("The status of POST /orgs");
  await expect(check({ message: "No" }, 400)).rejects.toThrow("must fit its schema");
});

describe("against the baseline", () => {
  const baseline = readFileSync(BASELINE_FILE, "utf8");
  const present = promisesOf(document);

  test("no route has changed in a way that could break a client", () => {
    expect(breachesOf(parsePromises(baseline), present)).toEqual([]);
  });

  test("everything that was added is recorded", () => {
    expect(formatPromises(present) === baseline, "Record the additions with `npm run api:baseline`").toBe(true);
    expect(parsePromises(baseline)).toEqual(present);
  });

  test("a change deep in a shared schema is found", () => {
    const changed = structuredClone(document);
    delete changed.components.schemas.Run.properties.usage.properties.usd;

    expect(breachesOf(parsePromises(baseline), promisesOf(changed))).toEqual(["Run: $.usage.usd is gone"]);
  });
});

describe("a change to a route", () => {
  const text = z.string();
  const body = z.object({ name: text.max(10), kind: z.enum(["a", "b"]), note: text.optional() });
  const event = (type, shape = {}) => z.object({ type: z.literal(type), ...shape });
  const answer = z.object({
    id: text,
    state: z.enum(["on", "off"]),
    items: z.array(z.union([event("x", { n: z.number() }), event("y")])),
  });
  const query = z.object({ limit: z.coerce.number().default(5) });
  const route = { name: "make", summary: "Make", access: "open", query, body, answer };

  const promises = (routes) => promisesOf(openApiDocument("", { Things: routes }));
  const kept = parsePromises(formatPromises(promises({ "POST /things": route })));
  const breaches = (change) => breachesOf(kept, promises({ "POST /things": { ...route, ...change } }));

  test.each([
    [{ body: body.extend({ more: text }) }, "takes: body.more is now required"],
    [{ body: body.extend({ note: text }) }, "takes: body.note can no longer be absent"],
    [{ body: body.omit({ note: true }) }, "takes: body.note is gone"],
    [{ body: body.extend({ name: text.max(9) }) }, "takes: body.name is now held to maxLength:9"],
    [{ body: body.extend({ name: z.number() }) }, "takes: body.name can no longer be string"],
    [{ body: body.extend({ kind: z.enum(["a"]) }) }, "takes: body.kind can no longer be =b"],
    [{ body: body.strict() }, "takes: body is now held to fields:closed"],
    [{ query: query.extend({ page: text }) }, "takes: query:page is now required"],
    [{ query: z.object({ limit: z.coerce.number().default(6) }) }, "takes: query:limit has another default"],
    [{ access: undefined }, "takes: token is now required"],
    [{ answer: answer.omit({ id: true }) }, "gives: 200.id is gone"],
    [{ answer: answer.extend({ id: z.number() }) }, "gives: 200.id may now be number"],
    [{ answer: answer.extend({ id: text.nullable() }) }, "gives: 200.id may now be null"],
    [{ answer: answer.partial({ id: true }) }, "gives: 200.id may now be absent"],
    [{ answer: answer.extend({ state: z.enum(["on", "idle"]) }) }, "gives: 200.state is never =off now"],
    [
      { answer: answer.extend({ items: z.array(z.union([event("x"), event("y")])) }) },
      "gives: 200.items[]<x>.n is gone",
    ],
    [{ status: 201 }, "gives: 200 is gone"],
    [{ name: "create" }, "gives: name is never =make now"],
  ])("is incompatible (%#)", (change, breach) => {
    expect(breaches(change)[0]).toBe(`POST /things ${breach}`);
  });

  test("is incompatible if it is removed, or given another method", () => {
    expect(breachesOf(kept, promises({ "PUT /things": route }))).toEqual(["POST /things is gone"]);
  });

  test("is compatible if it only accepts more and answers more", () => {
    const wider = {
      idempotent: true,
      query: query.extend({ page: text.optional() }),
      body: body.extend({ name: text.max(20).optional(), kind: text, more: z.object({ must: text }).optional() }),
      answer: answer.extend({
        more: text,
        state: z.enum(["on", "off", "idle"]),
        items: z.array(z.union([event("x", { n: z.int() }), event("y"), event("z")])),
      }),
    };

    expect(breaches(wider)).toEqual([]);
  });
});
