import { afterEach, expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { aPerson } from "@/test/accounts";
import { postForm, signInCookieAmong } from "@/test/next-auth";
import { call, handle } from "@/test/web";

const { url } = config();
afterEach(() => {
  config().url = url;
});

async function signIn({ email, password }) {
  const { body, cookies } = await postForm("callback/credentials", { email, password });
  return { error: errorOf(body), cookie: signInCookieAmong(cookies) };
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
