import { useQuery } from "@tanstack/react-query";
import { Hand } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import type { RunView, TaskView } from "@/lib/contracts/runs";
import { handInRequestSchema, type TakenOver, workBranchOf } from "@/lib/contracts/take-over";
import { listed, shellQuote } from "@/lib/core/text";
import { api } from "../api";
import { Button } from "../button";
import { CopyBlock } from "../copy-button";
import { Dialog, DialogActions } from "../dialog";
import { Field } from "../field";
import { Form, useSubmission } from "../form";
import { GitCommands } from "../git-commands";
import { queries } from "../queries";
import { InlineError } from "../states";

interface TakeOverDialogProps {
  run: RunView;
  /** Missing until a stuck run has been given one for the fix. */
  task: TaskView | undefined;
  take: { data: TakenOver | undefined; error: Error | null; isPending: boolean };
  onTake: () => void;
  onHandedIn: () => Promise<void>;
  onClose: () => void;
}

export function TakeOverDialog({ run, task, take, onTake, onHandedIn, onClose }: TakeOverDialogProps): ReactNode {
  const me = useQuery(queries.account()).data?.id;
  const title = task ? `Take over ${task.id}` : "Fix it by hand";
  return (
    <Dialog wide open title={title} description={task?.title ?? run.title} onOpenChange={onClose}>
      {task && take.data ? (
        <Steps run={run} task={task} taken={take.data} onHandedIn={onHandedIn} />
      ) : (
        <>
          <p className="text-text-2">
            {openingFor(task, me)} You get the work so far as a branch, push a fix, and hand it in. The fix meets the
            same review and checks, and merges under your name. If it fails, it comes back to you.
          </p>
          <InlineError error={take.error} className="mt-3" />
          <DialogActions>
            <Button variant="primary" icon={Hand} busy={take.isPending || take.data !== undefined} onClick={onTake}>
              Take over
            </Button>
          </DialogActions>
        </>
      )}
    </Dialog>
  );
}

function openingFor(task: TaskView | undefined, me: string | undefined): string {
  if (!task) return "The plan gets one more task, which is yours.";
  if (!task.takenOverBy) return "Its agents stop.";
  return task.takenOverBy.id === me ? "This task is yours." : `${task.takenOverBy.name} has this task now.`;
}

type StepsProps = Pick<TakeOverDialogProps, "run" | "onHandedIn"> & { task: TaskView; taken: TakenOver };

function Steps({ run, task, taken, onHandedIn }: StepsProps): ReactNode {
  const folder = workBranchOf(`fix-${run.id.slice(-8)}`, task.id);
  // Only the latest attempt counts: after an earlier hand-in, agents may have worked on.
  const lastBranch = task.history.at(-1)?.handIn?.branch;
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
            commands={[`git clone --branch ${word(lastBranch ?? taken.branch)} ${cloneUrl} ${folder}`, `cd ${folder}`]}
          />
          {!lastBranch && taken.withheld.length > 0 && (
            <p className="text-detail text-person mt-2 wrap-anywhere">
              The changes to {listed(taken.withheld)} are left out, because they hold a secret.
            </p>
          )}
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
