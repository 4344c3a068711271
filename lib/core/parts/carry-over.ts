import { bullets, shorten } from "../text";
import type { Manifest, Part } from "./family";
import { isDelivered } from "./manifest";

/** In characters, for all delivered parts together. */
export const CARRY_OVER_LIMIT = 12_000;

/** What a part is told of the others. The more have been delivered, the less is said of each. */
export function carryOver({ parts }: Manifest, own: Part): string {
  const delivered = parts.filter(isDelivered);
  const others = parts.filter((part) => part !== own && !isDelivered(part));
  const share = Math.floor(CARRY_OVER_LIMIT / Math.max(1, delivered.length));
  return [
    delivered.length > 0 && "Delivered already, and in the repository. Build on it, and keep it working:",
    ...delivered.map((part) => shorten(bullets([describe(part)]), share)),
    others.length > 0 && "Not in the repository, and not to be built here:",
    bullets(others.map(({ number, title }) => `Part ${number}, ${title}`)),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function describe({ number, title, status, summary, interface: agreed }: Part): string {
  const heading = `Part ${number}, ${title}${status === "unverified" ? " (accepted without full proof)" : ""}.`;
  return [heading, summary, agreed && `Its interface: ${agreed}`].filter(Boolean).join("\n");
}
