"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Section } from "@/app/_shell/page-parts";
import { gitHostQuery } from "@/app/_ui/git-host-query";
import { Loaded } from "@/app/_ui/states";
import { useCan } from "@/app/_ui/use-can";
import { useProject } from "../../project-context";
import { GitHostForm } from "./git-host-form";
import { LabelWebhook } from "./label-webhook";

export function GitHostSettings(): ReactNode {
  const { id, orgId, importUrl } = useProject();
  const isShown = useCan(orgId, "project.change") && importUrl !== null;
  const query = useQuery({ ...gitHostQuery(id), enabled: isShown });

  if (!isShown) return null;
  return (
    <div className="mt-7 max-w-200">
      <Section
        title="Pull requests and issues"
        description="Both use the upstream’s token, which must be allowed to push, and to write pull requests, commit statuses and comments."
      >
        <Loaded query={query}>
          {(host) => (
            <div className="space-y-3">
              <GitHostForm key={host.kind} host={host} />
              {host.kind && <LabelWebhook kind={host.kind} webhook={host.webhook} />}
            </div>
          )}
        </Loaded>
      </Section>
    </div>
  );
}
