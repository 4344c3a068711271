import { Pencil, Trash2 } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Confirm, Dialog, DialogSubmit } from "@/app/_ui/dialog";
import { TextArea } from "@/app/_ui/field";
import { Form, useSubmission } from "@/app/_ui/form";
import { formatDate } from "@/app/_ui/format";
import { queries } from "@/app/_ui/queries";
import { Tag } from "@/app/_ui/tag";
import { useCan } from "@/app/_ui/use-can";
import { useRefresh } from "@/app/_ui/use-refresh";
import { learningChangeSchema, type LearningView } from "@/lib/contracts/organisations";

export function LearningRow({ orgId, learning }: { orgId: string; learning: LearningView }): ReactNode {
  const { id, kind, text, projectType, run, createdAt } = learning;
  const [editing, setEditing] = useState(false);
  const mayChange = useCan(orgId, "learning.change");
  const refresh = useRefresh(queries.organisation(orgId));
  return (
    <li className="flex items-start gap-3 px-4 py-3">
      <div className="min-w-0 flex-1">
        <p className="wrap-anywhere whitespace-pre-line">{text}</p>
        <p className="text-detail text-text-3 mt-1.5 flex flex-wrap items-center gap-x-2 gap-y-1">
          <Tag tone={kind === "worked" ? "accent" : "neutral"}>{kind === "worked" ? "Worked" : "Given up"}</Tag>
          <Tag>{projectType}</Tag>
          {formatDate(createdAt)}
          {run && (
            <Link href={`/runs/${run.id}`} className="hover:text-text truncate underline underline-offset-2">
              {run.title}
            </Link>
          )}
        </p>
      </div>
      {mayChange && (
        <div className="flex">
          <Dialog
            title="Edit the learning"
            trigger={<Button variant="quiet" size="icon" icon={Pencil} aria-label="Edit" />}
            open={editing}
            onOpenChange={setEditing}
          >
            <LearningForm learning={learning} onSaved={() => refresh().then(() => setEditing(false))} />
          </Dialog>
          <Confirm
            trigger={<Button variant="quiet" size="icon" icon={Trash2} aria-label="Delete" />}
            title="Delete this learning?"
            description="Later runs will no longer be told about it. This cannot be undone."
            action="Delete learning"
            onConfirm={() => api.deleteLearning(id).then(refresh)}
          />
        </div>
      )}
    </li>
  );
}

function LearningForm({ learning, onSaved }: { learning: LearningView; onSaved: () => Promise<void> }): ReactNode {
  const { submit, busy, problems, error } = useSubmission(learningChangeSchema, (change) =>
    api.changeLearning(learning.id, change).then(onSaved),
  );
  return (
    <Form onSubmit={submit}>
      <TextArea label="Learning" name="text" rows={6} required defaultValue={learning.text} error={problems.text} />
      <DialogSubmit error={error} busy={busy}>
        Save
      </DialogSubmit>
    </Form>
  );
}
