import { createHmac, timingSafeEqual } from "node:crypto";
import { AppError } from "@/lib/contracts/errors";
import { storable } from "@/lib/core/text";

/** Gitea signs as GitHub does. */
export function isSigned(body: Buffer, headers: Headers, secret: string): boolean {
  const given = Buffer.from(headers.get("x-hub-signature-256") ?? "");
  const expected = Buffer.from(`sha256=${createHmac("sha256", secret).update(body).digest("hex")}`);
  return given.length === expected.length && timingSafeEqual(given, expected);
}

/** Both hosts can send it as JSON or as a form, and GitHub's default is the form. */
export function payloadOf(body: Buffer, headers: Headers): unknown {
  const isForm = headers.get("content-type")?.startsWith("application/x-www-form-urlencoded");
  const json = isForm ? new URLSearchParams(body.toString()).get("payload") : body.toString();
  try {
    return storable(JSON.parse(json ?? ""));
  } catch {
    throw new AppError("invalid", "The event's payload is not valid JSON.");
  }
}
