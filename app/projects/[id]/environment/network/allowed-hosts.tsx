"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Card, Section } from "@/app/_shell/page-parts";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Field } from "@/app/_ui/field";
import { Form, useSubmission } from "@/app/_ui/form";
import { queries } from "@/app/_ui/queries";
import { InlineError, Loaded } from "@/app/_ui/states";
import { useCan } from "@/app/_ui/use-can";
import { allowedHostSchema, type NetworkChange, type NetworkView } from "@/lib/contracts/network";
import { useProject } from "../../project-context";
import { Presets } from "./presets";

export function AllowedHosts(): ReactNode {
  const network = useQuery(queries.network(useProject().id));
  return (
    <Section
      title="Allowed hosts"
      description="A session reaches this server’s package registries and the hosts below, and nothing else. An agent can send the project’s code to any of them."
    >
      <Loaded query={network}>{(view) => <Hosts {...view} />}</Loaded>
    </Section>
  );
}

function Hosts({ hosts, presets }: NetworkView): ReactNode {
  const { id, orgId } = useProject();
  const mayChange = useCan(orgId, "project.change");
  const client = useQueryClient();
  const save = async (change: NetworkChange): Promise<void> =>
    void client.setQueryData(queries.network(id).queryKey, await api.changeNetwork(id, change));
  const { mutate, error, isPending, variables } = useMutation({ mutationFn: save, scope: { id: "network" } });
  const wanted = { hosts, presets, ...(isPending && variables) };
  // The other list is left out, since a checkpoint or another admin may have changed it meanwhile.
  const change = (part: NetworkChange): void => mutate({ ...(isPending && variables), ...part });

  return (
    <div className="space-y-3">
      <Presets chosen={wanted.presets} disabled={!mayChange} onChange={(chosen) => change({ presets: chosen })} />
      <Card className="divide-y">
        {wanted.hosts.length === 0 && (
          <p className="text-text-3 px-3 py-2">
            No other host is allowed. When a step fails after a refusal, the run names the host and asks an admin.
          </p>
        )}
        {wanted.hosts.map((host) => (
          <div key={host} className="flex min-h-9 items-center justify-between gap-3 px-3 py-1">
            <code className="mono wrap-anywhere">{host}</code>
            {mayChange && (
              <Button
                variant="quiet"
                size="icon"
                icon={X}
                aria-label={`Stop allowing ${host}`}
                onClick={() => change({ hosts: wanted.hosts.filter((other) => other !== host) })}
              />
            )}
          </div>
        ))}
        {mayChange && <NewHost onAllow={(host) => save({ hosts: [...wanted.hosts, host] })} />}
      </Card>
      <InlineError error={error} />
    </div>
  );
}

function NewHost({ onAllow }: { onAllow: (host: string) => Promise<void> }): ReactNode {
  const [host, setHost] = useState("");
  const { submit, busy, problems, error } = useSubmission(allowedHostSchema, (given) =>
    onAllow(given).then(() => setHost("")),
  );
  return (
    <Form className="bg-sunken space-y-2 px-3 py-2.5" onSubmit={() => submit(host)}>
      <div className="flex items-start gap-2">
        <Field
          label="Host to allow"
          hideLabel
          mono
          required
          spellCheck={false}
          autoCapitalize="none"
          placeholder="downloads.example.com"
          value={host}
          onChange={({ target }) => setHost(target.value)}
          error={problems[""]}
          className="flex-1"
        />
        <Button type="submit" icon={Plus} busy={busy}>
          Allow
        </Button>
      </div>
      <InlineError error={error} />
    </Form>
  );
}
