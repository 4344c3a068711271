import { Fragment, type ReactNode } from "react";
import { MAX_INSTANCES, type Role } from "@/lib/contracts/pipelines";

const SETTINGS: Record<"apply" | keyof Role, string> = {
  apply: "Of the whole pipeline. role: each role’s diffs are applied when it ends. end: all are held until the last.",
  id: "The role’s name.",
  prompt: "What it does. The task, the files and earlier outputs are added for you.",
  vendor: "anthropic, openai or google. A first choice.",
  tier: "fast, standard or strong. Otherwise the task’s.",
  depends_on: "The roles that end before it, and whose outputs it reads.",
  instances: `How many work side by side, up to ${MAX_INSTANCES}.`,
  timeout_minutes: "For each try. 30 unless you say.",
  retries: "Further tries for each instance, up to 3. 1 unless you say.",
  required_sections: "Headings that its output must have.",
  changes_files: "true lets it write. Otherwise its workspace is read-only.",
  only_if_critical: "An earlier role. This one runs only if that one reported a critical issue.",
  shard: "none, headings or files: how the task is divided among the instances.",
  overlaps: "forbid, warn or allow: when two instances change one file.",
  enforce_paths: "With shard: files, true refuses a diff that leaves its shard’s paths.",
};

export function SettingsReference(): ReactNode {
  return (
    <details className="text-detail border-t">
      <summary className="text-text-2 cursor-pointer px-4 py-2 font-medium -outline-offset-2">
        What a definition can say
      </summary>
      <dl className="grid gap-x-4 px-4 pb-3 sm:grid-cols-[auto_1fr]">
        {Object.entries(SETTINGS).map(([name, meaning]) => (
          <Fragment key={name}>
            <dt className="mono">{name}</dt>
            <dd className="text-text-2 mb-1">{meaning}</dd>
          </Fragment>
        ))}
      </dl>
    </details>
  );
}
