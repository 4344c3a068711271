import NextAuth from "next-auth";
import { afterEach, expect, test } from "vitest";
import { authOptions } from "@/app/_auth/options";
import { config } from "@/lib/platform/config";
import { aPerson } from "@/test/accounts";
import { call, handle } from "@/test/web";

const { url } = config();
afterEach(() => {
  config().url = url;
});

/** next-auth's entry for route handlers works only inside Next; its other entry runs the same flow. */
async function nextAuth(method, path, cookies = {}, body = undefined) {
  const headers = new Map();
  const answer = {};
  const response = {
    status: () => response,
    getHeader: (name) => headers.get(name),
    setHeader: (name, value) => headers.set(name, value),
    send: (sent) => (answer.body = sent),
    json: (sent) => (answer.body = sent),
  };
  await NextAuth({ method, query: { nextauth: path.split("/") }, headers: {}, cookies, body }, response, authOptions());
  return { ...answer, cookies: headers.get("Set-Cookie") ?? [] };
}

async function signIn({ email, password }) {
  const form = await nextAuth("GET", "csrf");
  const jar = Object.fromEntries(form.cookies.map((line) => line.split(";")[0].split("=").map(decodeURIComponent)));
  const fields = { ...form.body, email, password, json: "true" };
  const { body, cookies } = await nextAuth("POST", "callback/credentials", jar, fields);
  return { error: errorOf(body), cookie: cookies.find((line) => line.includes("proofline.sign-in=")) };
}

const errorOf = (body) => new URL(body.url).searchParams.get("error");

test.each([
  ["http://proofline.test:3000", false],
  ["https://proofline.test", true],
])("signing in at %s gives a cookie that the API accepts (secure: %s)", async (address, secure) => {
  config().url = address;
  const person = await aPerson();
  const { error, cookie } = await signIn({ ...person, email: person.email.toUpperCase() });

  expect(error).toBeNull();
  expect(cookie).toMatch(/HttpOnly.*SameSite=Lax/);
  expect(cookie.includes("Secure")).toBe(secure);
  expect((await call(null, "GET", "/me", undefined, { cookie: cookie.split(";")[0] })).body.id).toBe(person.id);
});

test("the form is told of a wrong password, and shares its attempts with the token route", async () => {
  const person = await aPerson();
  const wrong = { ...person, password: "wrong" };

  expect(await signIn(wrong)).toEqual({ error: "The email address or the password is wrong.", cookie: undefined });
  for (let count = 1; count < 10; count++) await call(null, "POST", "/tokens", wrong);
  expect(await signIn(person)).toEqual({ error: expect.stringMatching(/too many.*Try again in/), cookie: undefined });
});

test.each([
  ["at another address", { headers: { origin: "http://proofline.test" } }, 403, /PROOFLINE_URL/],
  ["with a huge body", { body: "x".repeat(3_000_000) }, 413, /at most 2 MB/],
])("signing in %s tells the form the cause", async (_, init, status, cause) => {
  const response = await handle(new Request(`${url}/api/auth/callback/credentials`, { method: "POST", ...init }));

  expect([response.status, errorOf(await response.json())]).toEqual([status, expect.stringMatching(cause)]);
});
