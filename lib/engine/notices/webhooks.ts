import { openSecret, sealSecret, type SecretOwner } from "@/lib/platform/secrets";

/** A null `userId` stands for the organisation's channel. */
interface WebhookOwner {
  orgId: string;
  userId: string | null;
}

const ownerOf = ({ orgId, userId }: WebhookOwner): SecretOwner => [orgId, "slack", userId ?? ""];

export function sealWebhook(address: string, owner: WebhookOwner): string {
  return sealSecret(address, ownerOf(owner));
}

export function openWebhook(sealed: string, owner: WebhookOwner): string {
  const address = openSecret(sealed, ownerOf(owner));
  if (address === null) throw new Error("A Slack webhook cannot be decrypted with this PROOFLINE_ENCRYPTION_KEY.");
  return address;
}
