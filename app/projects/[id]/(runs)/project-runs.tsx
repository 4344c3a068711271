"use client";

import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { Activity } from "lucide-react";
import type { ReactNode } from "react";
import { Card, Section } from "@/app/_shell/page-parts";
import { BriefForm } from "@/app/_ui/brief/brief-form";
import { NoProvider } from "@/app/_ui/brief/no-provider";
import { useBrief } from "@/app/_ui/brief/use-brief";
import { ButtonLink } from "@/app/_ui/button";
import { shortCommit } from "@/app/_ui/format";
import { ShowMore } from "@/app/_ui/paging";
import { queries } from "@/app/_ui/queries";
import { RunTable } from "@/app/_ui/run-table";
import { Empty, Loaded } from "@/app/_ui/states";
import { useCan } from "@/app/_ui/use-can";
import { useProject } from "../project-context";

export function ProjectRuns(): ReactNode {
  const { id, orgId, demo } = useProject();
  const runs = useInfiniteQuery(queries.projectRuns(id));
  const mayStart = useCan(orgId, "run.start");
  const noRuns = (
    <Card>
      <Empty icon={Activity} title="No runs yet">
        Each brief becomes a run, on a branch of its own.
      </Empty>
    </Card>
  );
  return (
    <>
      {mayStart && (demo ? <DemoNotice orgId={orgId} /> : <NewBrief />)}
      <Section title="Runs">
        <Loaded query={runs}>{(loaded) => (loaded.length > 0 ? <RunTable runs={loaded} /> : noRuns)}</Loaded>
        <ShowMore query={runs}>Show earlier runs</ShowMore>
      </Section>
    </>
  );
}

function DemoNotice({ orgId }: { orgId: string }): ReactNode {
  return (
    <Card className="bg-sunken flex flex-wrap items-center justify-between gap-3 px-4 py-3">
      <p className="text-text-2">
        The demo’s model replies are scripted for one brief, so this project takes no other. Yours needs a new project.
      </p>
      <ButtonLink href={`/orgs/${orgId}/new`}>New project</ButtonLink>
    </Card>
  );
}

function NewBrief(): ReactNode {
  const { id, orgId, defaultBranch, headCommit, importUrl } = useProject();
  const brief = useBrief(orgId, id);
  const { mutate, isPending, error } = useMutation({ mutationFn: () => brief.start(id, brief.toRun()) });
  const base = (
    <p className="text-detail text-text-3 min-w-0 wrap-anywhere">
      {headCommit ? (
        <>
          Starts from <code className="mono text-text-2">{defaultBranch}</code> at{" "}
          <code className="mono text-text-2">{shortCommit(headCommit)}</code>
        </>
      ) : (
        "Starts from an empty repository"
      )}
    </p>
  );
  return (
    <>
      <BriefForm
        brief={brief}
        label="New brief"
        placeholder={`What do you want built next?${importUrl ? " Or paste the address of an issue." : ""}`}
        needs={brief.needs}
        busy={isPending}
        error={error}
        onSubmit={mutate}
        controls={base}
      />
      {brief.vendors?.length === 0 && <NoProvider orgId={orgId} />}
    </>
  );
}
