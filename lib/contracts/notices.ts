import { z } from "zod";

export const noticeChannelSchema = z.enum(["email", "slack"]);
export type NoticeChannel = z.infer<typeof noticeChannelSchema>;

export const noticeTopicSchema = z.enum(["checkpoint", "reminder", "mention", "run_finished"]);
export type NoticeTopic = z.infer<typeof noticeTopicSchema>;

/** `policy`: an approval policy can no longer be met. Runs would wait for ever, so it cannot be turned off. */
export type NoticeKind = Exclude<NoticeTopic, "reminder"> | "policy";

/** For each channel, what a person wants to hear of. */
export const noticePreferencesSchema = z.record(noticeChannelSchema, z.array(noticeTopicSchema).max(10));
export type NoticePreferences = z.infer<typeof noticePreferencesSchema>;

export const DEFAULT_NOTICE_PREFERENCES: NoticePreferences = {
  email: noticeTopicSchema.options,
  slack: noticeTopicSchema.options,
};

export const REMINDER_HOURS = 4;

const webhookSchema = z.url({ protocol: /^https?$/, error: "Paste the webhook's whole address." }).max(500);

/** What is left out stays as it is. A null `slackWebhook` removes it. */
export const noticeChangeSchema = z.object({
  preferences: noticePreferencesSchema.optional(),
  slackWebhook: webhookSchema.nullable().optional(),
});
export type NoticeChange = z.infer<typeof noticeChangeSchema>;

export const slackChannelSchema = z.object({ webhook: webhookSchema });

/** One person's, in one organisation. A webhook's address is a secret, and is never read back. */
export const noticeSettingsSchema = z.object({
  preferences: noticePreferencesSchema,
  /** Whether this server can send email at all. */
  hasMail: z.boolean(),
  hasOwnWebhook: z.boolean(),
  hasChannelWebhook: z.boolean(),
});
export type NoticeSettings = z.infer<typeof noticeSettingsSchema>;
