import { useMutation, useQuery } from "@tanstack/react-query";
import { Hammer } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { Card, Section } from "@/app/_shell/page-parts";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { formatDate, formatTime } from "@/app/_ui/format";
import { Markdown } from "@/app/_ui/markdown";
import { InlineError, Loaded } from "@/app/_ui/states";
import { Tag } from "@/app/_ui/tag";
import type { Tone } from "@/app/_ui/tone";
import { useRefresh } from "@/app/_ui/use-refresh";
import type { BuildStatus, BuildView } from "@/lib/contracts/environment";
import { useProject } from "../project-context";
import { buildQuery, isBuilding } from "./queries";

const STATUSES: Record<BuildView["status"], { label: string; tone: Tone; sentence: (step: string) => string }> = {
  building: { label: "Building", tone: "accent", sentence: (step) => `${step}…` },
  built: { label: "Built", tone: "neutral", sentence: () => "Sessions share it, read-only." },
  failed: { label: "Failed", tone: "failed", sentence: (step) => `At the step “${step}”.` },
};

/** Closer to the log's end than this, the reader is following it. */
const FOLLOWING_PIXELS = 40;

export function BuildSection({ mayChange }: { mayChange: boolean }): ReactNode {
  const { id } = useProject();
  const status = useQuery(buildQuery(id));
  const refresh = useRefresh(buildQuery(id));
  const request = useMutation({ mutationFn: (afresh: boolean) => api.requestBuild(id, { afresh }).then(refresh) });
  const busy = request.isPending || isBuilding(status.data);
  const actions = (
    <>
      {!busy && status.data?.build?.status === "built" && (
        <Button variant="quiet" onClick={() => request.mutate(true)}>
          Build afresh
        </Button>
      )}
      <Button icon={Hammer} busy={busy} onClick={() => request.mutate(false)}>
        Build now
      </Button>
    </>
  );

  return (
    <Section
      title="Build"
      description="A run builds the environment before it spends anything, unless it has been built from the same inputs. Build it now to try the saved settings."
      actions={mayChange && actions}
    >
      <InlineError error={request.error} className="mb-3" />
      <Loaded query={status}>{(loaded) => <Status {...loaded} />}</Loaded>
    </Section>
  );
}

function Status({ build, request }: BuildStatus): ReactNode {
  const isWaiting = request?.status === "live" && build?.status !== "building";
  const namesTheStepAgain = build?.status === "failed" && request?.summary?.includes(build.step);
  return (
    <Card className="divide-y">
      <div role="status" className="px-3 py-2 empty:hidden">
        {isWaiting && <p className="text-text-2">Starting…</p>}
        {request?.summary && !namesTheStepAgain && (
          <p className={request.status === "failed" ? "text-failed" : ""}>{request.summary}</p>
        )}
        {request?.advice && <Markdown className="text-text-2">{request.advice}</Markdown>}
        {!build && !request && <p className="text-text-3">Nothing has had to be built yet.</p>}
      </div>
      {build && (
        <>
          <div className="flex flex-wrap items-center gap-x-2 gap-y-1 px-3 py-2">
            <Tag tone={STATUSES[build.status].tone}>{STATUSES[build.status].label}</Tag>
            <span className="text-text-2">{STATUSES[build.status].sentence(build.step)}</span>
            <span className="text-detail text-text-3 ml-auto">
              {formatDate(build.startedAt)}, {formatTime(build.startedAt)}
            </span>
          </div>
          {build.log && <Log text={build.log} />}
        </>
      )}
    </Card>
  );
}

function Log({ text }: { text: string }): ReactNode {
  const box = useRef<HTMLPreElement>(null);
  const isFollowing = useRef(true);
  useLayoutEffect(() => {
    if (isFollowing.current) box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [text]);

  return (
    <pre
      ref={box}
      role="region"
      aria-label="The build’s log"
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        isFollowing.current = scrollHeight - scrollTop - clientHeight < FOLLOWING_PIXELS;
      }}
      className="mono bg-sunken text-text-2 max-h-72 overflow-auto px-3 py-2 -outline-offset-2"
    >
      {text}
    </pre>
  );
}
