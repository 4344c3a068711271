"use client";

import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { SettingsForm } from "@/app/_shell/settings-form";
import { api } from "@/app/_ui/api";
import { Field } from "@/app/_ui/field";
import { useSubmission } from "@/app/_ui/form";
import { queries } from "@/app/_ui/queries";
import { TIERS } from "@/app/_ui/tiers";
import { useCan } from "@/app/_ui/use-can";
import { useRefresh } from "@/app/_ui/use-refresh";
import { type ApprovalPolicy, type AskLead, projectChangeSchema } from "@/lib/contracts/projects";
import { describeDropped } from "@/lib/core/checks/dropped";
import { refusalOf } from "@/lib/core/permissions";
import { useProject } from "../project-context";
import { ChecksEditor } from "./checks-editor";
import { type Choice, ChoiceSetting } from "./choice-setting";
import { PolicyEditor } from "./policy-editor";
import { Setting } from "./setting";

const ASK_LEAD: Record<AskLead, Choice> = {
  when_needed: {
    label: "When judgement is needed",
    detail: "After a failure and on a message. Rules make the obvious moves.",
    recommended: true,
  },
  always: { label: "At every step", detail: "The lead weighs each move, which takes more model calls." },
};

export function ProjectSettings(): ReactNode {
  const project = useProject();
  const mayChange = useCan(project.orgId, "project.change");
  const [checks, setChecks] = useState(project.checks);
  const [approvals, setApprovals] = useState<Partial<ApprovalPolicy>>({});
  const refresh = useRefresh(queries.project(project.id), queries.projects(project.orgId));
  const submission = useSubmission(projectChangeSchema, async (change) => {
    await api.changeProject(project.id, change);
    await refresh();
    toast.success("Saved.");
  });

  if (!mayChange) return <p className="text-text-2">{refusalOf("project.change")}</p>;
  return (
    <div className="max-w-200">
      <SettingsForm submission={submission} read={(fields) => ({ ...fields, checks, approvals })}>
        <Field
          label="Project name"
          name="name"
          required
          defaultValue={project.name}
          error={submission.problems.name}
          className="max-w-sm"
        />
        <Setting
          title="Checks"
          description="Proofline runs these on every candidate, beside the criteria’s own checks."
        >
          <ChecksEditor
            checks={checks}
            detected={project.detectedChecks}
            problems={submission.problems}
            onChange={setChecks}
          />
          {!checks && project.droppedChecks.length > 0 && (
            <p className="text-text-2 mt-2 wrap-anywhere">{describeDropped(project.droppedChecks)}</p>
          )}
        </Setting>
        <Setting
          title="Approvals"
          description="Who must approve criteria, plans, milestones and merges. One request for changes sends work back."
        >
          <PolicyEditor
            orgId={project.orgId}
            policy={{ ...project.approvals, ...approvals }}
            problem={submission.problems["approvals.from"]}
            onChange={(change) => setApprovals({ ...approvals, ...change })}
          />
        </Setting>
        <ChoiceSetting
          title="When the lead is asked"
          description="Either way, each decision is recorded with its reason."
          name="askLead"
          choices={ASK_LEAD}
          saved={project.askLead}
        />
        <ChoiceSetting
          title="Lowest tier"
          description="No task is built by a weaker model than this."
          name="lowestTier"
          choices={TIERS}
          saved={project.lowestTier}
        />
      </SettingsForm>
    </div>
  );
}
