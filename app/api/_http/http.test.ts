import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { config } from "@/lib/platform/config";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import { log } from "@/lib/platform/log";
import { anAccount, aPerson } from "@/test/accounts";
import { call, cookieOf } from "@/test/web";
import { route } from "./route";

let person;
beforeAll(async () => {
  person = await aPerson();
});

describe("a browser's cookie", () => {
  const change = async (headers) =>
    call(null, "POST", "/orgs", { name: "New" }, { cookie: await cookieOf(person), ...headers });
  const read = (cookie) => call(null, "GET", "/me", undefined, { cookie });

  test("reads, and makes changes from Proofline's own pages", async () => {
    expect((await read(await cookieOf(person))).body.id).toBe(person.id);
    expect((await change({ origin: config().url })).status).toBe(201);
  });

  test.each(["http://127.0.0.1:3001", "http://proofline.test", "null"])("changes nothing from %s", async (origin) => {
    const { status, body } = await change({ origin, "x-forwarded-host": origin.replace("http://", "") });

    expect(status).toBe(403);
    expect(body.error.message).toContain("PROOFLINE_URL");
    expect(body.error.message).toContain(config().url);
  });

  test("changes nothing when no origin is named", async () => {
    expect((await change({})).status).toBe(403);
  });

  test("is worthless if it was made with another secret", async () => {
    expect((await read(await cookieOf(person, "another secret"))).status).toBe(401);
  });

  test("stops working when the person's sign-ins are ended", async () => {
    const { id } = await aPerson();
    const cookie = await cookieOf({ id });
    await acrossOrganisations((tx) => tx.user.update({ where: { id }, data: { sessionVersion: { increment: 1 } } }));

    expect((await read(cookie)).status).toBe(401);
  });

  test("does not stand in for a token that is wrong", async () => {
    expect((await change({ origin: config().url, authorization: "Bearer plt_wrong" })).status).toBe(401);
  });
});

test("signing up at the wrong address names the setting, before any account is made", async () => {
  const account = anAccount();
  const { body } = await call(null, "POST", "/signup", account, { origin: "http://proofline.test" });

  expect(body.error.message).toContain("PROOFLINE_URL");
  expect((await call(null, "POST", "/signup", account)).status).toBe(201);
});

describe("a request's body", () => {
  test.each([
    ["cut-off JSON", '{"name": "New', "The request's body is not valid JSON in UTF-8."],
    ["another encoding", Buffer.from('{"name": "é"}', "latin1"), "The request's body is not valid JSON in UTF-8."],
    ["nothing", undefined, "name: This is required."],
    ["a blank name", { name: " " }, "name: Give it a name."],
    ["a number for a name", { name: 1 }, expect.stringMatching(/^name: .*expected string/)],
    ["lists within lists", "[".repeat(64) + "]".repeat(64), expect.stringMatching(/expected object/)],
  ])("is refused with the cause when it holds %s", async (_, body, message) => {
    expect(await call(person, "POST", "/orgs", body)).toMatchObject({
      status: 400,
      body: { error: { code: "invalid", message } },
    });
  });

  test("is refused at the limit, even if it would never end", async () => {
    const endless = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(65_536)) });
    const { status, body } = await call(person, "POST", "/orgs", endless);

    expect([status, body.error.message]).toEqual([413, "A request may be at most 2 MB."]);
  });

  test("that is a little too large is read to its end, which keeps the connection usable", async () => {
    const { readable, writable } = new TransformStream();
    const sent = ReadableStream.from(Array(5).fill(new Uint8Array(1_000_000))).pipeTo(writable);

    expect((await call(person, "POST", "/orgs", readable)).status).toBe(413);
    await expect(sent).resolves.toBeUndefined();
  });

  test("is not waited for when its declared length is past the limit", async () => {
    const { status } = await call(person, "POST", "/orgs", new ReadableStream(), { "content-length": "3000000" });

    expect(status).toBe(413);
  });

  test("has what Postgres cannot hold replaced, and the rest kept", async () => {
    const { body } = await call(person, "PATCH", `/orgs/${person.orgId}`, { name: "a\0b\ud800 <b>'; 🎉" });

    expect(body.name).toBe("a\uFFFDb\uFFFD <b>'; 🎉");
  });
});

test.each(["/orgs/a%00b", "/no/such/route", ""])("GET /api/v1%s is not found, in JSON", async (path) => {
  expect(await call(person, "GET", path)).toMatchObject({ status: 404, body: { error: { code: "not_found" } } });
});

test("an unexpected error goes to the log, and none of it to the caller", async () => {
  const logged = vi.spyOn(log, "error").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const error = new Error("a detail of the database");

  const response = await route(() => Promise.reject(error))(new Request(config().url), { params: Promise.resolve({}) });

  expect(response.status).toBe(500);
  expect(await response.text()).not.toContain("detail");
  expect(logged.mock.calls[0][0].err).toBe(error);
});
