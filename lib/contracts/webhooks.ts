import { z } from "zod";

export const MAX_WEBHOOKS = 10;

export const webhookEventSchema = z.enum([
  "run.started",
  "run.finished",
  "checkpoint.opened",
  "pull_request.opened",
  "pull_request.failed",
]);
export type WebhookEvent = z.infer<typeof webhookEventSchema>;

/** Sent only on request, whatever events the webhook has chosen. */
export const TEST_EVENT = "webhook.test";

const addressSchema = z
  .url({ protocol: /^https?$/, error: "Give the whole address, with https:// or http://." })
  .max(500)
  .refine((address) => !/^[^/]*\/\/[^/?#]*@/.test(address), "Leave the user name and password out of the address.");

const eventsSchema = z.array(webhookEventSchema).min(1, "Choose at least one event.").max(50);

export const newWebhookSchema = z.object({
  url: addressSchema,
  /** Left out: every event that there is today. */
  events: eventsSchema.optional(),
});
export type NewWebhook = z.infer<typeof newWebhookSchema>;

/** What is left out stays as it is. */
export const webhookChangeSchema = newWebhookSchema.extend({ enabled: z.boolean() }).partial();
export type WebhookChange = z.infer<typeof webhookChangeSchema>;

export const webhookViewSchema = z.object({
  id: z.string(),
  url: z.string(),
  events: z.array(webhookEventSchema),
  enabled: z.boolean(),
  createdAt: z.iso.datetime(),
});
export type WebhookView = z.infer<typeof webhookViewSchema>;

/** The secret is in this answer and in no other. */
export const issuedWebhookSchema = webhookViewSchema.extend({ secret: z.string() });
export type IssuedWebhook = z.infer<typeof issuedWebhookSchema>;

export const deliveryTrySchema = z.object({
  at: z.iso.datetime(),
  durationMs: z.number(),
  /** Null if there was no answer. */
  httpStatus: z.number().nullable(),
  /** Null if it was accepted. */
  problem: z.string().nullable(),
});
export type DeliveryTry = z.infer<typeof deliveryTrySchema>;

export const webhookDeliveryViewSchema = z.object({
  /** Its `webhook-id` header, which is the same at every try. */
  id: z.string(),
  event: z.enum([...webhookEventSchema.options, TEST_EVENT]),
  status: z.enum(["pending", "delivered", "failed"]),
  /** Exactly what is sent. */
  body: z.string(),
  /** The latest ones, oldest first. */
  tries: z.array(deliveryTrySchema),
  nextTryAt: z.iso.datetime().nullable(),
  createdAt: z.iso.datetime(),
});
export type WebhookDeliveryView = z.infer<typeof webhookDeliveryViewSchema>;
