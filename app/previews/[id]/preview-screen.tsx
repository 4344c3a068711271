"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { ExternalLink, Square } from "lucide-react";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { Card, NarrowPage, Section } from "@/app/_shell/page-parts";
import { Shell } from "@/app/_shell/shell";
import { api } from "@/app/_ui/api";
import { Button, NewTabLink } from "@/app/_ui/button";
import { CopyBlock } from "@/app/_ui/copy-button";
import { type Progress, ProgressMark } from "@/app/_ui/marks";
import { queries } from "@/app/_ui/queries";
import { InlineError, Loaded } from "@/app/_ui/states";
import { TryItButton } from "@/app/_ui/try-it-button";
import { useCan } from "@/app/_ui/use-can";
import { useStandalonePhase } from "@/app/_ui/use-standalone-phase";
import { isAppError } from "@/lib/contracts/errors";
import type { StandaloneView } from "@/lib/contracts/standalone";
import { shortCommit } from "@/lib/core/text";
import { PreviewLog } from "./preview-log";

type View = StandaloneView<"preview">;

export function PreviewScreen({ id, path }: { id: string; path: string }): ReactNode {
  const query = useQuery({ queryKey: ["phase", id], queryFn: () => api.getStandalonePhase<"preview">(id) });
  const spec = query.data?.spec;
  const project = useQuery({ ...queries.project(spec?.projectId ?? ""), enabled: spec !== undefined }).data;
  if ((isAppError(query.error) && query.error.code === "not_found") || (query.data && query.data.kind !== "preview"))
    notFound();
  const crumbs = project ? [{ label: project.name, href: `/projects/${project.id}` }, { label: "Preview" }] : [];
  return (
    <Shell orgId={spec?.orgId} crumbs={crumbs}>
      <Loaded query={query}>{(known) => <Preview known={known} path={path} />}</Loaded>
    </Shell>
  );
}

function Preview({ known, path }: { known: View; path: string }): ReactNode {
  const { phase, events } = useStandalonePhase(known);
  const { orgId, projectId, commit } = phase.spec;
  const mayControl = useCan(orgId, "preview.control");
  const stop = useMutation({ mutationFn: () => api.stopPreview(phase.id) });
  const origin = phase.endedAt ? undefined : phase.result?.origin;
  const { state, title, detail } = standingOf(phase);
  return (
    <NarrowPage title="Preview" detail={<span className="mono">{shortCommit(commit)}</span>}>
      <Card className="space-y-3 p-4">
        <div className="flex flex-wrap items-start gap-x-2.5 gap-y-3">
          <ProgressMark state={state} size={20} />
          <div role="status" className="min-w-0 flex-1 basis-56 wrap-anywhere">
            <h2 className="text-figure font-semibold">{title}</h2>
            <p className="text-text-2">{detail}</p>
          </div>
          {phase.endedAt && <TryItButton {...{ orgId, projectId, commit }}>Start it again</TryItButton>}
          {!phase.endedAt && mayControl && (
            <Button icon={Square} busy={stop.isPending || stop.isSuccess} onClick={() => stop.mutate()}>
              Stop
            </Button>
          )}
          {origin && (
            <NewTabLink variant="primary" icon={ExternalLink} href={api.openPreviewUrl(phase.id, path)}>
              Open the app
            </NewTabLink>
          )}
        </div>
        {origin && <CopyBlock text={origin} label="Copy the link" />}
        <InlineError error={stop.error} />
      </Card>
      <Section title="Log">
        <PreviewLog events={events} />
      </Section>
    </NarrowPage>
  );
}

function standingOf({ status, result, summary, endedAt }: View): { state: Progress; title: string; detail: ReactNode } {
  if (status === "failed") return { state: "failed", title: "The app is not running", detail: summary };
  if (endedAt) return { state: "stopped", title: "The preview has stopped", detail: summary };
  if (status === "queued") return { state: "pending", title: "Waiting for a worker", detail: "This takes a moment." };
  if (!result)
    return { state: "live", title: "Starting the app", detail: "It is installed, built and started in a sandbox." };
  return {
    state: "live",
    title: "The app is running",
    detail: "Only members can open its link. It stops when nobody uses it, and its data goes with it.",
  };
}
