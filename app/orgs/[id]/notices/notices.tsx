"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { NarrowPage, Section } from "@/app/_shell/page-parts";
import { api } from "@/app/_ui/api";
import { queries } from "@/app/_ui/queries";
import { Loaded } from "@/app/_ui/states";
import { useCan } from "@/app/_ui/use-can";
import { Preferences } from "./preferences";
import { WebhookForm } from "./webhook-form";

export function Notices({ orgId }: { orgId: string }): ReactNode {
  const settings = useQuery(queries.notices(orgId));
  const mayChange = useCan(orgId, "organisation.change");
  return (
    <NarrowPage title="Notices" description="What you hear of in this organisation, and where.">
      <Loaded query={settings}>
        {(loaded) => (
          <>
            <Preferences orgId={orgId} settings={loaded} />
            <Section title="Your Slack" description="An incoming webhook that posts to you alone.">
              <WebhookForm
                orgId={orgId}
                label="Your webhook"
                isSet={loaded.hasOwnWebhook}
                save={(slackWebhook) => api.changeNoticeSettings(orgId, { slackWebhook })}
              />
            </Section>
            {mayChange && (
              <Section
                title="The team’s Slack channel"
                description="It hears of every checkpoint and every finished run, whatever each person chooses."
              >
                <WebhookForm
                  orgId={orgId}
                  label="The channel’s webhook"
                  isSet={loaded.hasChannelWebhook}
                  save={(webhook) =>
                    webhook ? api.setSlackChannel(orgId, { webhook }) : api.deleteSlackChannel(orgId)
                  }
                />
              </Section>
            )}
          </>
        )}
      </Loaded>
    </NarrowPage>
  );
}
