import type { ReactNode } from "react";
import { toast } from "sonner";
import { SettingsForm } from "@/app/_shell/settings-form";
import { api } from "@/app/_ui/api";
import { AUTONOMIES } from "@/app/_ui/brief/run-options";
import { Field, Select } from "@/app/_ui/field";
import { optionalNumber, useSubmission } from "@/app/_ui/form";
import { gitHostQuery } from "@/app/_ui/git-host-query";
import { useRefresh } from "@/app/_ui/use-refresh";
import {
  GIT_HOST_NAMES,
  gitHostChangeSchema,
  type GitHostKind,
  type GitHostView,
  type PullRequests,
} from "@/lib/contracts/git-host";
import { autonomySchema } from "@/lib/contracts/words";
import { useProject } from "../../project-context";
import { type Choice, ChoiceSetting } from "../choice-setting";
import { Setting } from "../setting";

const KINDS: Record<GitHostKind, Choice> = {
  github: { label: GIT_HOST_NAMES.github, detail: "github.com, or GitHub Enterprise at its own address." },
  gitea: { label: GIT_HOST_NAMES.gitea, detail: "gitea.com, or a server of your own." },
};

const PULL_REQUESTS: Record<PullRequests, Choice> = {
  on_request: { label: "On request", detail: "With the button on a finished run." },
  automatic: { label: "For every run", detail: "As soon as it is verified, or accepted as unverified." },
};

export function GitHostForm({ host }: { host: GitHostView }): ReactNode {
  const { id } = useProject();
  const refresh = useRefresh(gitHostQuery(id));
  const submission = useSubmission(gitHostChangeSchema, async (change) => {
    await api.changeGitHost(id, change);
    await refresh();
    toast.success("Saved.");
  });

  return (
    <SettingsForm
      submitLabel="Save the host"
      submission={submission}
      read={({ kind, pullRequests, autonomy, budgetUsd }) => ({
        kind,
        pullRequests,
        labelledRuns: { autonomy, budgetUsd: optionalNumber(budgetUsd) },
      })}
    >
      <ChoiceSetting
        title="Host"
        description="Where the upstream is. With this, a brief can be the address of an issue."
        name="kind"
        choices={KINDS}
        saved={host.kind}
      />
      <ChoiceSetting
        title="When a pull request is opened"
        description="A run from an issue always opens one by itself."
        name="pullRequests"
        choices={PULL_REQUESTS}
        saved={host.pullRequests}
      />
      <Setting
        title="Runs that a label starts"
        description="Anyone who may label an issue can spend this much, each time."
      >
        <div className="grid gap-2 sm:grid-cols-2">
          <Select label="Autonomy" name="autonomy" defaultValue={host.labelledRuns.autonomy}>
            {autonomySchema.options.map((value) => (
              <option key={value} value={value}>
                {AUTONOMIES[value].label}
              </option>
            ))}
          </Select>
          <Field
            label="Budget in dollars"
            name="budgetUsd"
            type="number"
            step="any"
            required
            defaultValue={host.labelledRuns.budgetUsd}
            error={submission.problems["labelledRuns.budgetUsd"]}
          />
        </div>
      </Setting>
    </SettingsForm>
  );
}
