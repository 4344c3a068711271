import { isDeepStrictEqual } from "node:util";
import {
  type EnvironmentSettings,
  nameOfService,
  NO_TOOLCHAIN,
  TOOL_NAMES,
  toolSchema,
} from "@/lib/contracts/environment";
import { AppError } from "@/lib/contracts/errors";
import { listed, oneLine } from "@/lib/core/text";
import { audit } from "@/lib/engine/audit";
import { environmentOf } from "@/lib/engine/environment/settings";
import { isRange } from "@/lib/environments/toolchains/versions";
import type { Project } from "@/lib/platform/database/generated/client";
import type { Transaction } from "@/lib/platform/database/transactions";
import type { Actor } from "../access";

const IN_WORDS: Record<keyof EnvironmentSettings, (settings: EnvironmentSettings) => string> = {
  toolchains: (settings) => `Set the toolchains to ${listed(versionsIn(settings)) || "the repository's"}`,
  browser: ({ browser }) => `Set the browser to ${browser === null ? "automatic" : browser ? "on" : "off"}`,
  setup: ({ setup }) => (setup ? "Changed the setup script" : "Removed the setup script"),
  services: ({ services }) => `Set the services to ${listed(services.map(nameOfService)) || "none"}`,
  prepare: ({ prepare }) => `Set the prepare command to ${oneLine(prepare, 200) || "none"}`,
  leftOut: ({ leftOut }) => `Left out ${listed(leftOut.map(({ command }) => command)) || "no check"}`,
};

function versionsIn({ toolchains }: EnvironmentSettings): string[] {
  return toolSchema.options.flatMap((tool) => (toolchains[tool] ? `${TOOL_NAMES[tool]} ${toolchains[tool]}` : []));
}

/** The project's settings after `change`, with an entry in the audit log for each that differs. */
export async function changedEnvironment(
  tx: Transaction,
  actor: Actor,
  project: Project,
  change: Partial<EnvironmentSettings>,
): Promise<EnvironmentSettings> {
  const odd = Object.values(change.toolchains ?? {}).find((version) => version !== NO_TOOLCHAIN && !isRange(version));
  if (odd) throw new AppError("invalid", `"${odd}" is not a version. Give one such as 22, 3.12.4 or >=1.22, or none.`);

  const before = environmentOf(project);
  const after = { ...before };
  for (const setting of Object.keys(IN_WORDS) as (keyof EnvironmentSettings)[]) {
    if (change[setting] === undefined || isDeepStrictEqual(change[setting], before[setting])) continue;
    Object.assign(after, { [setting]: change[setting] });
    const summary = `${project.name}: ${IN_WORDS[setting](after)}`;
    await audit(tx, { orgId: project.orgId, actor, action: "project.environment", summary });
  }
  return after;
}
