import { randomBytes } from "node:crypto";
import { request } from "undici";
import type { DeliveryTry } from "@/lib/contracts/webhooks";
import { guardedDispatcher } from "@/lib/platform/address-guard";
import { whyUnreachable } from "./unreachable";

export const WEBHOOK_SECONDS = 15;

export function newWebhookSecret(): string {
  return `whsec_${randomBytes(32).toString("base64")}`;
}

/** One try, signed by the Standard Webhooks scheme. It follows no redirect, and keeps nothing of the answer's body. */
export async function postWebhook(
  { url, secret }: { url: string; secret: string },
  { id, body }: { id: string; body: string },
): Promise<DeliveryTry> {
  const { Webhook } = await import("standardwebhooks");
  const at = new Date();
  const ended = (httpStatus: number | null, problem: string | null): DeliveryTry => {
    return { at: at.toISOString(), durationMs: Date.now() - at.getTime(), httpStatus, problem };
  };

  try {
    const { statusCode, body: answer } = await request(url, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        "user-agent": "proofline",
        "webhook-id": id,
        "webhook-timestamp": String(Math.floor(at.getTime() / 1000)),
        "webhook-signature": new Webhook(secret).sign(id, at, body),
      },
      body,
      dispatcher: guardedDispatcher(),
      signal: AbortSignal.timeout(WEBHOOK_SECONDS * 1000),
    });
    await answer.dump();
    return ended(statusCode, statusCode < 300 ? null : `It answered ${statusCode}.`);
  } catch (error) {
    return ended(null, whyUnreachable(url, error));
  }
}
