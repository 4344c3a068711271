import { useMutation } from "@tanstack/react-query";
import { Tag } from "lucide-react";
import type { ReactNode } from "react";
import { Card } from "@/app/_shell/page-parts";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { CopyBlock } from "@/app/_ui/copy-button";
import { Confirm, Dialog, DialogActions } from "@/app/_ui/dialog";
import { gitHostQuery } from "@/app/_ui/git-host-query";
import { ShownOnce } from "@/app/_ui/shown-once";
import { InlineError } from "@/app/_ui/states";
import { useRefresh } from "@/app/_ui/use-refresh";
import { GIT_HOST_NAMES, type GitHostKind, type GitHostView, ISSUE_LABEL } from "@/lib/contracts/git-host";
import { useProject } from "../../project-context";

const EVENT_NAMES: Record<GitHostKind, string> = { github: "Issues", gitea: "Issue Labeled" };

export function LabelWebhook({ kind, webhook }: { kind: GitHostKind; webhook: GitHostView["webhook"] }): ReactNode {
  const { id } = useProject();
  const refresh = useRefresh(gitHostQuery(id));
  const label = <code className="mono">{ISSUE_LABEL}</code>;
  return (
    <Card className="flex flex-wrap items-center gap-2 px-4 py-3 sm:px-5">
      <Tag size={15} className="text-text-3" />
      <p className="min-w-0 flex-1 basis-56 wrap-anywhere">
        {webhook ? (
          <>
            The label {label} starts a run, in the name of {webhook.startsAs}.
          </>
        ) : (
          <>The label {label} on an issue starts nothing yet.</>
        )}
      </p>
      <Dialog
        trigger={<Button size="small">{webhook ? "New secret" : "Set up"}</Button>}
        title="Start runs from a label"
        description={`${GIT_HOST_NAMES[kind]} tells Proofline through a signed webhook, so it must be able to reach this server.`}
      >
        <Steps kind={kind} replaces={webhook !== null} />
      </Dialog>
      {webhook && (
        <Confirm
          trigger={<Button size="small">Turn off</Button>}
          title="Stop labels from starting runs?"
          description="The secret is forgotten. Runs that have started go on."
          action="Turn off"
          onConfirm={() => api.revokeHostWebhook(id).then(refresh)}
        />
      )}
    </Card>
  );
}

/** The secret lives in this component alone, so closing the dialog forgets it. */
function Steps({ kind, replaces }: { kind: GitHostKind; replaces: boolean }): ReactNode {
  const { id } = useProject();
  const refresh = useRefresh(gitHostQuery(id));
  const issue = useMutation({ mutationFn: () => api.issueHostWebhook(id), onSuccess: refresh, gcTime: 0 });

  if (!issue.data) {
    return (
      <>
        <p>Such runs start in your name.{replaces && " The present secret stops working."}</p>
        <InlineError error={issue.error} className="mt-3" />
        <DialogActions>
          <Button variant="primary" busy={issue.isPending} onClick={() => issue.mutate()}>
            Make a secret
          </Button>
        </DialogActions>
      </>
    );
  }
  return (
    <>
      <ol className="list-decimal space-y-4 pl-5">
        <li>
          <p className="mb-2">In the repository’s settings on {GIT_HOST_NAMES[kind]}, add a webhook to this address.</p>
          <CopyBlock text={issue.data.url} label="Copy the address" />
        </li>
        <li>
          <p>Give it this secret.</p>
          <ShownOnce secret={issue.data.secret} label="Copy the secret" />
        </li>
        <li>Have it send the event “{EVENT_NAMES[kind]}”.</li>
      </ol>
      <DialogActions dismiss="Done" />
    </>
  );
}
