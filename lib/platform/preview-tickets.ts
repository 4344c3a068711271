import { openSecret, sealSecret } from "./secrets";

const VALID_MS = 60_000;

/** Carries a member from Proofline's origin, which knows them, to a preview's, which must never see their sign-in. */
interface Ticket {
  userId: string;
  /** The personal token with which they asked, whose limits go with them. */
  tokenId?: string;
  /** Where in the app they are going. */
  path: string;
}

const ownerOf = (previewId: string) => ["preview", previewId];

export function issueTicket(previewId: string, ticket: Ticket, now = Date.now()): string {
  return sealSecret(JSON.stringify({ ...ticket, expiresAt: now + VALID_MS }), ownerOf(previewId));
}

/** Null for one that is forged, another preview's, or too old. `id` is the same however the text is spelt. */
export function readTicket(previewId: string, text: string): (Ticket & { id: string }) | null {
  const json = openSecret(text, ownerOf(previewId));
  if (json === null) return null;
  const { expiresAt, ...ticket } = JSON.parse(json) as Ticket & { expiresAt: number };
  return Date.now() < expiresAt ? { ...ticket, id: Buffer.from(text, "base64").toString("hex") } : null;
}
