import { MAX_VARIABLES, type VariableChange, type VariableKey, type VariableView } from "@/lib/contracts/environment";
import { AppError } from "@/lib/contracts/errors";
import { refusalOfVariable } from "@/lib/core/environment/variables";
import { listed } from "@/lib/core/text";
import { audit } from "@/lib/engine/audit";
import { type SealedVariable, sealedVariablesOf, sealVariable, valueOf } from "@/lib/engine/environment/settings";
import type { Project } from "@/lib/platform/database/generated/client";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

/** All of a session's variables travel with each command that it starts, and the kernel bounds those. */
const MAX_TOTAL_KILOBYTES = 512;

export function variableViews(project: Project): VariableView[] {
  return sealedVariablesOf(project).map((variable) => {
    const { type, name, secret, sessions } = variable;
    const value = valueOf(project, variable);
    return { type, name, secret, sessions, value: secret ? null : value, unreadable: value === null };
  });
}

/** Adds it, or replaces the one of its type and name. */
export async function setVariable(actor: Actor, projectId: string, change: VariableChange): Promise<void> {
  const sessions = [...new Set(change.sessions)];
  const what = `the ${change.secret ? "secret " : ""}${change.type} ${change.name}`;
  await changeVariable(actor, projectId, change, `Set ${what}, for ${listed(sessions)} sessions`, (project, before) => {
    if (change.value === undefined && before?.secret && !change.secret)
      throw new AppError("invalid", "A secret is never shown again. To make it plain, give its value.");
    const value = change.value ?? (before && valueOf(project, before));
    if (typeof value !== "string") throw new AppError("invalid", "Give a value.");

    const variable = { ...change, sessions, value };
    const refusal = refusalOfVariable(variable);
    if (refusal) throw new AppError("invalid", refusal);
    return [sealVariable(project, variable)];
  });
}

export async function deleteVariable(actor: Actor, projectId: string, key: VariableKey): Promise<void> {
  await changeVariable(actor, projectId, key, `Removed the ${key.type} ${key.name}`, (_project, before) => {
    if (!before) throw new AppError("not_found", `There is no such ${key.type}.`);
    return [];
  });
}

async function changeVariable(
  actor: Actor,
  id: string,
  { type, name }: VariableKey,
  summary: string,
  replace: (project: Project, before: SealedVariable | undefined) => SealedVariable[],
): Promise<void> {
  const { orgId } = await authorise(actor, "project.change", "project", id);
  await inOrganisation(orgId, async (tx) => {
    await tx.$queryRaw`SELECT id FROM "Project" WHERE id = ${id} FOR NO KEY UPDATE`;
    const project = await tx.project.findUniqueOrThrow({ where: { id } });
    const all = sealedVariablesOf(project);
    const before = all.find((variable) => variable.type === type && variable.name === name);
    const variables = [...all.filter((variable) => variable !== before), ...replace(project, before)];
    if (variables.length > MAX_VARIABLES || JSON.stringify(variables).length > MAX_TOTAL_KILOBYTES * 1024) {
      const limits = `${MAX_VARIABLES} variables and files, of ${MAX_TOTAL_KILOBYTES} KB together`;
      throw new AppError("too_large", `A project can have ${limits}. Remove one first.`);
    }

    variables.sort((a, b) => a.name.localeCompare(b.name));
    await tx.project.update({ where: { id }, data: { variables } });
    await audit(tx, { orgId, actor, action: "project.environment", summary: `${project.name}: ${summary}` });
  });
}
