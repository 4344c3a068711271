import { openSecret, sealSecret, type SecretOwner } from "@/lib/platform/secrets";

interface Owner {
  orgId: string;
  id: string;
}

const ownerOf = ({ orgId, id }: Owner): SecretOwner => [orgId, id, "webhook"];

export function sealWebhookSecret(secret: string, webhook: Owner): string {
  return sealSecret(secret, ownerOf(webhook));
}

/** Null if it was sealed with another encryption key. */
export function openWebhookSecret(webhook: Owner & { sealedSecret: string }): string | null {
  return openSecret(webhook.sealedSecret, ownerOf(webhook));
}
