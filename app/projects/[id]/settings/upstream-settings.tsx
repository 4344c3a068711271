"use client";

import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { Section } from "@/app/_shell/page-parts";
import { SettingsForm } from "@/app/_shell/settings-form";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import { Field } from "@/app/_ui/field";
import { useSubmission } from "@/app/_ui/form";
import { ImportTokenField } from "@/app/_ui/import-token-field";
import { queries } from "@/app/_ui/queries";
import { useCan } from "@/app/_ui/use-can";
import { useRefresh } from "@/app/_ui/use-refresh";
import { upstreamChangeSchema } from "@/lib/contracts/upstream";
import { useProject } from "../project-context";

export function UpstreamSettings(): ReactNode {
  const { id, orgId, demo, importUrl, hasImportToken } = useProject();
  const [token, setToken] = useState("");
  const refresh = useRefresh(queries.project(id));
  const submission = useSubmission(upstreamChangeSchema, async (change) => {
    await api.setUpstream(id, change);
    setToken("");
    await refresh();
    toast.success("Saved. The repository answered.");
  });

  if (!useCan(orgId, "project.change") || demo) return null;
  const stop = importUrl && (
    <Confirm
      trigger={<Button>Stop following</Button>}
      title="Stop following the upstream?"
      description="Its address and its token are forgotten. The project keeps everything that was fetched."
      action="Stop following"
      onConfirm={() => api.deleteUpstream(id).then(refresh)}
    />
  );
  return (
    <div id="upstream" className="mt-7 max-w-200">
      <Section
        title="Upstream"
        description="Its default branch and its submodules are fetched before each run."
        actions={stop}
      >
        <SettingsForm
          submitLabel="Test and save"
          submission={submission}
          read={({ url }) => ({ url: url?.trim(), token: token || undefined })}
        >
          <Field
            key={importUrl}
            label="Git URL"
            name="url"
            inputMode="url"
            required
            placeholder="https://example.com/team/repository.git"
            defaultValue={importUrl ?? ""}
            error={submission.problems.url}
          />
          <ImportTokenField
            value={token}
            onChange={setToken}
            error={submission.problems.token}
            {...(hasImportToken && { placeholder: "A token is stored. Paste another to replace it." })}
          />
        </SettingsForm>
      </Section>
    </div>
  );
}
