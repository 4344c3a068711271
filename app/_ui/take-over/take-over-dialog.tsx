import { useMutation, useQuery } from "@tanstack/react-query";
import { Hand } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import type { RunView, TaskView } from "@/lib/contracts/runs";
import { handInRequestSchema, workBranchOf } from "@/lib/contracts/take-over";
import { shellQuote } from "@/lib/core/text";
import { api } from "../api";
import { Button } from "../button";
import { CopyBlock } from "../copy-button";
import { Dialog, DialogActions } from "../dialog";
import { Field } from "../field";
import { Form, useSubmission } from "../form";
import { GitCommands } from "../git-commands";
import { queries } from "../queries";
import { InlineError } from "../states";
import { useRefresh } from "../use-refresh";

interface Taking {
  run: RunView;
  task: TaskView;
}

export function TakeOverDialog({ run, task, ...dialog }: Taking & { onClose: () => void }): ReactNode {
  const isMine = task.takenOverBy?.id === useQuery(queries.account()).data?.id;
  const refresh = useRefresh({ queryKey: ["run", run.id] }, queries.runs(run.orgId));
  const take = useMutation({ mutationFn: () => api.takeOver(run.id, task.id), onSuccess: refresh });
  return (
    <Dialog wide open title={`Take over ${task.id}`} description={task.title} onOpenChange={dialog.onClose}>
      {isMine && !take.isPending ? (
        <Steps run={run} task={task} onHandedIn={() => refresh().then(dialog.onClose)} />
      ) : (
        <>
          <p className="text-text-2">
            {task.takenOverBy && !isMine ? `${task.takenOverBy.name} has this task now.` : "Its agents stop."} You get
            the work so far as a branch, push a fix, and hand it in. The fix meets the same review and checks, and
            merges under your name. If it fails, it comes back to you.
          </p>
          <InlineError error={take.error} className="mt-3" />
          <DialogActions>
            <Button variant="primary" icon={Hand} busy={take.isPending} onClick={() => take.mutate()}>
              Take over
            </Button>
          </DialogActions>
        </>
      )}
    </Dialog>
  );
}

function Steps({ run, task, onHandedIn }: Taking & { onHandedIn: () => Promise<void> }): ReactNode {
  const workBranch = workBranchOf(run.branch, task.id);
  const folder = workBranchOf(`fix-${run.id.slice(-8)}`, task.id);
  const lastBranch = task.history.findLast(({ handIn }) => handIn)?.handIn?.branch;
  const [branch, setBranch] = useState(lastBranch ?? folder);
  const submission = useSubmission(handInRequestSchema, async (request) => {
    await api.handIn(run.id, task.id, request);
    toast.success(`${request.branch} is on its way through the gate.`);
    await onHandedIn();
  });
  const { cloneUrl } = run.project;
  const push = `git push origin ${word(`HEAD:refs/heads/${branch.trim()}`)}`;
  return (
    <Form onSubmit={() => submission.submit({ branch })}>
      <ol className="space-y-5">
        <Step title="1. Get the work so far">
          <GitCommands
            commands={[
              `git clone --branch ${lastBranch ? word(lastBranch) : workBranch} ${cloneUrl} ${folder}`,
              `cd ${folder}`,
            ]}
          />
        </Step>
        <Step title="2. Commit your fix, and push it">
          <CopyBlock text={push} label="Copy the push command" />
        </Step>
        <Step title="3. Hand it in">
          <Field
            mono
            label="Branch"
            hint={
              run.pause ? "Handing in also resumes the run." : "Its head is reviewed and checked like any candidate."
            }
            error={submission.problems.branch}
            value={branch}
            onChange={(event) => setBranch(event.target.value)}
          />
        </Step>
      </ol>
      <InlineError error={submission.error} className="mt-3" />
      <DialogActions dismiss="Later">
        <Button type="submit" variant="primary" busy={submission.busy}>
          Hand in
        </Button>
      </DialogActions>
    </Form>
  );
}

function Step({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <li>
      <h3 className="mb-2 font-medium">{title}</h3>
      {children}
    </li>
  );
}

/** A branch's name may hold characters that a shell would act on. */
function word(text: string): string {
  return /^[\p{L}\p{N}_./:-]+$/u.test(text) ? text : shellQuote(text);
}
