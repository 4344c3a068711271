import { sealWebhook } from "@/lib/engine/notices/webhooks";
import { refusePrivateLiteral } from "@/lib/platform/address-guard";

/** The address as it is stored. Where its name leads is checked at each connection. */
export function acceptWebhook(address: string, owner: Parameters<typeof sealWebhook>[1]): string {
  refusePrivateLiteral(new URL(address).hostname);
  return sealWebhook(address, owner);
}
