"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { z } from "zod";
import { Section } from "@/app/_shell/page-parts";
import { api, errorMessage } from "@/app/_ui/api";
import { useDraft } from "@/app/_ui/brief/use-draft";
import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import { Select } from "@/app/_ui/field";
import { queries } from "@/app/_ui/queries";
import { Loaded } from "@/app/_ui/states";
import { useCan } from "@/app/_ui/use-can";
import { useRefresh } from "@/app/_ui/use-refresh";
import type { OfferedPipeline, ProjectPipelines } from "@/lib/contracts/pipelines";
import { useProject } from "../../project-context";
import { PipelineEditor } from "./pipeline-editor";

const draftsSchema = z.record(z.string(), z.string().optional());

const ORIGINS: Record<OfferedPipeline["origin"], string[]> = {
  preset: ["preset"],
  edited: ["edited preset"],
  project: [],
};

export function PipelineSettings(): ReactNode {
  const { id, orgId } = useProject();
  const query = useQuery(queries.pipelines(id));
  if (!useCan(orgId, "project.change")) return null;
  return (
    <Section
      title="Pipelines"
      description="A pipeline is a graph of roles that turns a task into one change. A run keeps the one that it started with."
    >
      <Loaded query={query}>{(offered) => <Pipelines projectId={id} offered={offered} />}</Loaded>
    </Section>
  );
}

function Pipelines({ projectId, offered }: { projectId: string; offered: ProjectPipelines }): ReactNode {
  const { pipelines, default: standard } = offered;
  const [picked, pick] = useState(standard);
  const drafts = useDraft(`pipelines:${projectId}`, draftsSchema, {});
  const refresh = useRefresh(queries.pipelines(projectId));
  const makeDefault = useMutation({
    mutationFn: (name: string) => api.setDefaultPipeline(projectId, { default: name }).then(refresh),
    onError: (error) => toast.error(errorMessage(error)),
  });

  const chosen = pipelines.find(({ name }) => name === picked) ?? pipelines.find(({ name }) => name === standard);
  if (!chosen) return null;
  const source = drafts.value[chosen.name] ?? chosen.source;
  const setDraft = (draft?: string) => drafts.change({ [chosen.name]: draft });

  async function save(name: string): Promise<void> {
    await api.savePipeline(projectId, name, { source });
    await refresh();
    setDraft();
    drafts.change({ [name]: undefined });
    pick(name);
    toast.success(`Saved ${name}.`);
  }

  const remove = async () => {
    await api.deletePipeline(projectId, chosen.name);
    setDraft();
    await refresh();
  };

  const actionFor = (name: string) => {
    if (name === chosen.name) return "Save pipeline";
    return pipelines.some((other) => other.name === name) ? `Replace ${name}` : `Save as ${name}`;
  };

  return (
    <>
      <div className="mb-3 flex flex-wrap items-center gap-2">
        <Select hideLabel label="Pipeline" value={chosen.name} onChange={({ target }) => pick(target.value)}>
          {pipelines.map(({ name, origin }) => {
            const notes = [...ORIGINS[origin], ...(name === standard ? ["default"] : [])].join(", ");
            return (
              <option key={name} value={name}>
                {notes ? `${name} (${notes})` : name}
              </option>
            );
          })}
        </Select>
        {chosen.name !== standard && (
          <Button busy={makeDefault.isPending} onClick={() => makeDefault.mutate(chosen.name)}>
            Make default
          </Button>
        )}
        {chosen.origin !== "preset" && <Removal pipeline={chosen} onConfirm={remove} />}
      </div>
      <PipelineEditor
        key={chosen.name}
        source={source}
        edited={source !== chosen.source}
        actionFor={actionFor}
        onChange={setDraft}
        onSave={save}
      />
    </>
  );
}

function Removal({ pipeline, onConfirm }: { pipeline: OfferedPipeline; onConfirm: () => Promise<void> }): ReactNode {
  const [action, title] =
    pipeline.origin === "edited"
      ? ["Restore the preset", `Undo this project’s edits to ${pipeline.name}?`]
      : ["Delete pipeline", `Delete ${pipeline.name}?`];
  return (
    <Confirm
      trigger={<Button>{action}</Button>}
      description="Runs that have started keep their own copy."
      {...{ action, title, onConfirm }}
    />
  );
}
