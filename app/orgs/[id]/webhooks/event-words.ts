import type { WebhookDeliveryView } from "@/lib/contracts/webhooks";

export const EVENT_WORDS: Record<WebhookDeliveryView["event"], string> = {
  "run.started": "A run started",
  "run.finished": "A run finished",
  "checkpoint.opened": "A run waits for an answer",
  "pull_request.opened": "A pull request was opened",
  "pull_request.failed": "A pull request failed",
  "webhook.test": "A test",
};
