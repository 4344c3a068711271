"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { BriefForm } from "@/app/_ui/brief/brief-form";
import { NoProvider } from "@/app/_ui/brief/no-provider";
import { useBrief } from "@/app/_ui/brief/use-brief";
import { Panel } from "@/app/_ui/panel";
import { queries } from "@/app/_ui/queries";
import { Loaded } from "@/app/_ui/states";
import { useCan } from "@/app/_ui/use-can";
import { useRefresh } from "@/app/_ui/use-refresh";
import { refusalOf } from "@/lib/core/permissions";
import { FirstPush } from "./first-push";
import { ImportField, ProjectFields } from "./project-fields";
import { useProjectDraft } from "./use-project-draft";

const QUESTION = "What do you want built?";

export function NewProject({ orgId }: { orgId: string }): ReactNode {
  const mayCreate = useCan(orgId, "project.create");
  return (
    <div className="mx-auto max-w-200 sm:pt-[6.5dvh]">
      <h1 className="text-hero font-semibold">{QUESTION}</h1>
      <p className="text-heading text-text-2 mt-1.5 mb-5">
        {mayCreate
          ? "Proofline agrees criteria with you, has agents build it, and delivers a branch with evidence for each."
          : refusalOf("project.create")}
      </p>
      {mayCreate && <NewProjectForm orgId={orgId} />}
    </div>
  );
}

function NewProjectForm({ orgId }: { orgId: string }): ReactNode {
  const brief = useBrief(orgId);
  const draft = useProjectDraft(orgId, brief.value.text);
  const refreshProjects = useRefresh(queries.projects(orgId));
  const { id, source } = draft.value;

  // Pushing takes two steps: the project must exist before anything can be pushed to it.
  const beforePush = source === "push" && id === null;
  const afterMaking = source === "push" && id !== null;
  const project = useQuery({ ...queries.project(id ?? ""), enabled: afterMaking });
  const needs = afterMaking && !project.data?.headCommit ? "Needs your push" : brief.needs;

  const { mutate, isPending, error } = useMutation({
    async mutationFn() {
      const run = beforePush ? null : brief.toRun();
      const projectId = await draft.ensure();
      if (run && (await brief.start(projectId, run))) draft.discard();
    },
    onSettled: () => void refreshProjects(),
  });

  return (
    <>
      <BriefForm
        brief={brief}
        large
        label={QUESTION}
        placeholder="Say what it should do, for whom, and how you would tell that it works."
        action={beforePush ? "Make project" : undefined}
        needs={beforePush ? null : needs}
        busy={isPending}
        error={error}
        onSubmit={mutate}
        controls={<ProjectFields draft={draft} />}
        extra={source === "import" && id === null && <ImportField draft={draft} />}
      />
      {afterMaking && (
        <Panel className="mt-6">
          <Loaded query={project}>{(loaded) => <FirstPush project={loaded} />}</Loaded>
        </Panel>
      )}
      {brief.vendors?.length === 0 && <NoProvider orgId={orgId} />}
    </>
  );
}
