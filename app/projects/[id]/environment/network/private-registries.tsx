"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Card, Section } from "@/app/_shell/page-parts";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import { queries } from "@/app/_ui/queries";
import { Loaded } from "@/app/_ui/states";
import { Tag } from "@/app/_ui/tag";
import { useCan } from "@/app/_ui/use-can";
import { useRefresh } from "@/app/_ui/use-refresh";
import type { RegistryView } from "@/lib/contracts/network";
import { useProject } from "../../project-context";
import { RegistryDialog } from "./registry-dialog";

export function PrivateRegistries(): ReactNode {
  const { id, orgId } = useProject();
  const mayChange = useCan(orgId, "project.change");
  const network = useQuery(queries.network(id));
  return (
    <Section
      title="Private registries"
      description="The proxy adds an npm registry’s token outside the sandbox, only to read packages from that address. No agent or check ever sees it."
      actions={mayChange && <RegistryDialog trigger={<Button icon={Plus}>Add a registry</Button>} />}
    >
      <Loaded query={network}>
        {({ registries }) => (
          <Card className="divide-y">
            {registries.length === 0 && <p className="text-text-3 px-3 py-2">None. Public packages need no token.</p>}
            {registries.map((registry) => (
              <div key={registry.id} className="flex min-h-10 flex-wrap items-center gap-x-3 gap-y-1 px-3 py-1.5">
                <code className="mono wrap-anywhere">{registry.url}</code>
                {registry.scope && <Tag>{registry.scope}</Tag>}
                {mayChange && <RegistryActions registry={registry} />}
              </div>
            ))}
          </Card>
        )}
      </Loaded>
    </Section>
  );
}

function RegistryActions({ registry }: { registry: RegistryView }): ReactNode {
  const { id } = useProject();
  const refresh = useRefresh(queries.network(id));
  return (
    <div className="ml-auto flex items-center gap-1">
      <RegistryDialog registry={registry} trigger={<Button size="small">Replace the token</Button>} />
      <Confirm
        trigger={<Button variant="quiet" size="icon" icon={X} aria-label={`Remove ${registry.url}`} />}
        title="Remove this registry?"
        description={`Its token is deleted, and new sessions can no longer install from ${registry.url}.`}
        action="Remove"
        onConfirm={() => api.deleteRegistry(id, registry.id).then(refresh)}
      />
    </div>
  );
}
