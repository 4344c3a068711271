import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { SettingsForm } from "@/app/_shell/settings-form";
import { api } from "@/app/_ui/api";
import { Select, TextArea } from "@/app/_ui/field";
import { useSubmission } from "@/app/_ui/form";
import { useRefresh } from "@/app/_ui/use-refresh";
import type { EnvironmentSettings, EnvironmentView } from "@/lib/contracts/environment";
import { projectChangeSchema } from "@/lib/contracts/projects";
import { useProject } from "../project-context";
import { Setting } from "../settings/setting";
import { DockerChecks } from "./docker-checks";
import { environmentQuery } from "./queries";
import { ServicesEditor } from "./services-editor";
import { ToolchainsEditor } from "./toolchains-editor";

const SCRIPT = "*:[textarea]:mono *:[textarea]:field-sizing-content *:[textarea]:resize-none";

export function EnvironmentForm({ view }: { view: EnvironmentView }): ReactNode {
  const { id } = useProject();
  const [edits, setEdits] = useState<Partial<EnvironmentSettings>>({});
  const settings = { ...view.settings, ...edits };
  const edit = (part: Partial<EnvironmentSettings>): void => setEdits({ ...edits, ...part });
  const refresh = useRefresh(environmentQuery(id));
  const submission = useSubmission(projectChangeSchema, async (change) => {
    await api.changeProject(id, change);
    await refresh();
    setEdits({});
    toast.success("Saved. It counts from each run’s next step.");
  });

  return (
    <SettingsForm submission={submission} read={() => withoutBlankVersions(edits)}>
      <Setting
        title="Toolchains"
        description="The worker’s own is used where it fits, and any other is installed. A version given here outranks the repository’s, and “none” installs nothing."
      >
        <ToolchainsEditor pins={view.pins} settings={settings} onChange={(toolchains) => edit({ toolchains })} />
        <Select
          label="Browser"
          value={String(settings.browser)}
          onChange={({ target }) => edit({ browser: target.value === "null" ? null : target.value === "true" })}
          className="mt-4 max-w-sm"
        >
          <option value="null">
            {view.browserFor ? `Automatic: Chromium, for ${view.browserFor}` : "Automatic: no dependency needs one"}
          </option>
          <option value="true">Chromium</option>
          <option value="false">None</option>
        </Select>
      </Setting>
      <Setting
        title="Setup script"
        description="Runs once, in a sandbox. What it leaves in /env is in every session, with /env/bin first on the PATH."
      >
        <TextArea
          label="Setup script"
          hideLabel
          spellCheck={false}
          placeholder="micromamba install libprotobuf"
          hint="It sees those of the repository’s files that it names, and runs again when one of them changes."
          value={settings.setup}
          onChange={({ target }) => edit({ setup: target.value })}
          error={submission.problems.setup}
          className={`${SCRIPT} *:[textarea]:min-h-20`}
        />
      </Setting>
      <Setting title="Services" description="Each session that builds or checks has its own, empty at its start.">
        <ServicesEditor
          services={settings.services}
          suggestions={view.suggestions}
          problems={submission.problems}
          onChange={(services) => edit({ services })}
        />
      </Setting>
      <Setting
        title="Prepare command"
        description="Runs in each of those sessions after the install, for migrations and code generation. The files that it adds are never committed."
      >
        <TextArea
          label="Prepare command"
          hideLabel
          rows={1}
          spellCheck={false}
          placeholder="npm run migrate"
          value={settings.prepare}
          onChange={({ target }) => edit({ prepare: target.value })}
          error={submission.problems.prepare}
          className={SCRIPT}
        />
      </Setting>
      {view.needDocker.length > 0 && (
        <Setting
          title="Checks that need Docker"
          description="No session has Docker. A check that is left out proves nothing, and every report lists it as not run."
        >
          <DockerChecks checks={view.needDocker} leftOut={settings.leftOut} onChange={(leftOut) => edit({ leftOut })} />
        </Setting>
      )}
    </SettingsForm>
  );
}

/** A blank version leaves the choice to the repository. */
function withoutBlankVersions({ toolchains, ...rest }: Partial<EnvironmentSettings>): Partial<EnvironmentSettings> {
  const given = toolchains && Object.entries(toolchains).filter(([, version]) => version.trim());
  return { ...rest, toolchains: given && Object.fromEntries(given) };
}
