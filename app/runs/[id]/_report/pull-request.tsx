import { useQuery } from "@tanstack/react-query";
import { CircleDot, GitPullRequest, RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/app/_ui/api";
import { Button, ButtonLink, NewTabLink } from "@/app/_ui/button";
import { gitHostQuery } from "@/app/_ui/git-host-query";
import { type Progress, ProgressMark } from "@/app/_ui/marks";
import { queries } from "@/app/_ui/queries";
import { InlineError } from "@/app/_ui/states";
import { useCan } from "@/app/_ui/use-can";
import type { PullRequestView } from "@/lib/contracts/git-host";
import { useCommand, useRun } from "../_run/run-context";
import { runQueries } from "../_run/run-queries";

const OPENING_MS = 1000;
const SLOW_MS = 10_000;

interface Standing {
  mark: Progress;
  sentence: string;
  detail: string | null;
}

/** Shows nothing for a run that cannot have one. */
export function PullRequest(): ReactNode {
  const { id, project, parent, status, headCommit, baseCommit } = useRun();
  const isDelivered = !parent && (status === "verified" || status === "unverified") && headCommit !== baseCommit;
  const { data } = useQuery({ ...queries.project(project.id), enabled: isDelivered });
  return isDelivered && data?.importUrl ? <OnHost key={id} hasToken={data.hasImportToken} /> : null;
}

function OnHost({ hasToken }: { hasToken: boolean }): ReactNode {
  const { id, orgId, project } = useRun();
  const { data: host } = useQuery(gitHostQuery(project.id));
  const { data, error } = useQuery({
    queryKey: [...runQueries.view(id).queryKey, "pull-request"],
    queryFn: () => api.getPullRequest(id),
    refetchInterval: ({ state }) => (state.data?.pullRequest?.status === "opening" ? OPENING_MS : SLOW_MS),
  });
  const open = useCommand(() => api.openPullRequest(id));
  const mayOpen = useCan(orgId, "pull_request.open");
  const mayChange = useCan(orgId, "project.change");
  if (!data || !host) return <InlineError error={error} />;

  const { pullRequest, issue } = data;
  const isReady = hasToken && host.kind !== null;
  const { mark, sentence, detail } = pullRequest ? standingOf(pullRequest) : notAsked(isReady);
  return (
    <div role="group" aria-label="Pull request" className="rounded-card space-y-2 border px-3 py-2.5">
      <div className="flex flex-wrap items-center gap-2">
        <div role="status" className="flex min-w-0 flex-1 basis-64 gap-2.5">
          <ProgressMark state={mark} className="mt-0.5" />
          <div className="min-w-0 wrap-anywhere">
            <p className="font-medium">{sentence}</p>
            {detail && <p className="text-text-2">{detail}</p>}
            {issue?.problem && <p className="text-text-2">The issue’s comment was not written. {issue.problem}</p>}
          </div>
        </div>
        {issue && (
          <NewTabLink size="small" icon={CircleDot} href={issue.url}>
            Issue #{issue.number}
          </NewTabLink>
        )}
        {pullRequest?.url && (
          <NewTabLink size="small" icon={GitPullRequest} href={pullRequest.url}>
            Pull request #{pullRequest.number}
          </NewTabLink>
        )}
        {mayChange && (pullRequest ? pullRequest.status === "failed" : !isReady) && (
          <ButtonLink size="small" href={`/projects/${project.id}/settings#upstream`}>
            Project settings
          </ButtonLink>
        )}
        {mayOpen && isReady && (!pullRequest || pullRequest.problem) && (
          <Button
            size="small"
            icon={pullRequest ? RotateCw : GitPullRequest}
            busy={open.isPending}
            onClick={() => open.mutate()}
          >
            {pullRequest ? "Try again" : "Open a pull request"}
          </Button>
        )}
      </div>
      <InlineError error={open.error} />
    </div>
  );
}

function notAsked(isReady: boolean): Standing {
  const detail = isReady
    ? "Opening one pushes the branch to the upstream, with this run’s report and a commit status."
    : "To open one, an admin names the upstream’s host and gives it a token that may push.";
  return { mark: "pending", sentence: "No pull request yet.", detail };
}

function standingOf({ status, problem, url }: PullRequestView): Standing {
  if (status === "opened") return { mark: "done", sentence: "The pull request was opened.", detail: null };
  if (status === "opening") {
    const sentence = problem ? "The push will be tried again shortly." : "Pushing the branch for its pull request.";
    return { mark: "live", sentence, detail: problem };
  }
  const sentence = url ? "The pull request is not up to date." : "The pull request could not be opened.";
  return { mark: "failed", sentence: `${sentence} The run’s result stands.`, detail: problem };
}
