import type { ReactNode } from "react";
import { toast } from "sonner";
import { SettingsForm } from "@/app/_shell/settings-form";
import { api } from "@/app/_ui/api";
import { type Fields, useSubmission } from "@/app/_ui/form";
import { queries } from "@/app/_ui/queries";
import { useRefresh } from "@/app/_ui/use-refresh";
import {
  type NoticeChannel,
  noticeChannelSchema,
  noticePreferencesSchema,
  type NoticeSettings,
  type NoticeTopic,
  noticeTopicSchema,
  REMINDER_HOURS,
} from "@/lib/contracts/notices";

const CHANNELS: Record<NoticeChannel, string> = { email: "Email", slack: "Slack" };

const TOPICS: Record<NoticeTopic, string> = {
  checkpoint: "A checkpoint waits for you",
  reminder: `It still does, ${REMINDER_HOURS} hours later`,
  mention: "Someone mentions you",
  run_finished: "A run that you started finishes",
};

function ticked(fields: Fields): unknown {
  const topicsOf = (channel: string) => noticeTopicSchema.options.filter((topic) => fields[`${channel}.${topic}`]);
  return Object.fromEntries(noticeChannelSchema.options.map((channel) => [channel, topicsOf(channel)]));
}

export function Preferences({ orgId, settings }: { orgId: string; settings: NoticeSettings }): ReactNode {
  const refresh = useRefresh(queries.notices(orgId));
  const submission = useSubmission(noticePreferencesSchema, async (preferences) => {
    await api.changeNoticeSettings(orgId, { preferences });
    await refresh();
    toast.success("Saved.");
  });
  return (
    <SettingsForm submission={submission} read={ticked}>
      <table className="w-full">
        <thead className="text-detail text-text-3">
          <tr>
            <th className="pb-2 text-left font-normal">Tell me when</th>
            {noticeChannelSchema.options.map((channel) => (
              <th key={channel} className="w-16 pb-2 font-normal">
                {CHANNELS[channel]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {noticeTopicSchema.options.map((topic) => (
            <tr key={topic} className="border-t">
              <th scope="row" className="py-2.5 text-left font-normal">
                {TOPICS[topic]}
              </th>
              {noticeChannelSchema.options.map((channel) => (
                <td key={channel} className="text-center">
                  <input
                    type="checkbox"
                    name={`${channel}.${topic}`}
                    aria-label={`${CHANNELS[channel]}: ${TOPICS[topic]}`}
                    defaultChecked={settings.preferences[channel].includes(topic)}
                    className="accent-accent size-4 align-middle"
                  />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {!(settings.hasMail && settings.hasOwnWebhook) && (
        <p className="text-detail text-text-3">
          {!settings.hasMail && "This server sends no email until whoever runs it sets SMTP_URL. "}
          {!settings.hasOwnWebhook && "Slack needs your webhook, below."}
        </p>
      )}
    </SettingsForm>
  );
}
