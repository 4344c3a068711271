import NextAuth from "next-auth";
import { authOptions } from "@/app/_auth/options";

/** The cookies that `Set-Cookie` lines set, by name. */
export const jarOf = (lines: string[]) =>
  Object.fromEntries(lines.map((line) => /^([^=]+)=([^;]*)/.exec(line).slice(1).map(decodeURIComponent)));

/** next-auth's entry for route handlers works only inside Next; its other entry runs the same flow. */
export async function nextAuth(method, path, { cookies = {}, body, query, options = authOptions() } = {}) {
  const headers = new Map();
  const answer = {};
  const response = {
    status: () => response,
    getHeader: (name) => headers.get(name),
    setHeader: (name, value) => headers.set(name, value),
    send: (sent) => (answer.body = sent),
    json: (sent) => (answer.body = sent),
    end() {},
  };
  const request = { method, query: { ...query, nextauth: path.split("/") }, headers: {}, cookies, body };
  await NextAuth(request, response, options);
  return { ...answer, location: headers.get("Location"), cookies: headers.get("Set-Cookie") ?? [] };
}

/** Posts a form as next-auth's client does, with its CSRF token. */
export async function postForm(path, fields, options = authOptions()) {
  const form = await nextAuth("GET", "csrf", { options });
  const body = { ...form.body, ...fields, json: "true" };
  return nextAuth("POST", path, { cookies: jarOf(form.cookies), body, options });
}

export const signInCookieAmong = (lines: string[]) => lines.find((line) => line.includes("proofline.sign-in="));
