import {
  DEFAULT_ENVIRONMENT,
  type EnvironmentSettings,
  environmentSettingsSchema,
  type Variable,
  type VariableKey,
} from "@/lib/contracts/environment";
import { textsToRedact } from "@/lib/core/environment/variables";
import type { Project } from "@/lib/platform/database/generated/client";
import { openSecret, sealSecret, type SecretOwner } from "@/lib/platform/secrets";

/** As `Project.variables` holds it. */
export type SealedVariable = Omit<Variable, "value"> & { sealed: string };

/** What a project's sessions are given. */
export interface Provisions {
  environment: EnvironmentSettings;
  variables: Variable[];
  /** The names of those that were sealed with another encryption key. */
  unreadableVariables: string[];
  /** To be redacted from all output, whichever sessions they are given to. */
  secrets: string[];
}

export function environmentOf({ environment }: Pick<Project, "environment">): EnvironmentSettings {
  return environment === null ? DEFAULT_ENVIRONMENT : environmentSettingsSchema.parse(environment);
}

export function sealedVariablesOf({ variables }: Project): SealedVariable[] {
  return variables as SealedVariable[];
}

export function sealVariable(project: Project, { value, ...about }: Variable): SealedVariable {
  return { ...about, sealed: sealSecret(value, ownerOf(project, about)) };
}

export function valueOf(project: Project, variable: SealedVariable): string | null {
  return openSecret(variable.sealed, ownerOf(project, variable));
}

function ownerOf({ orgId, id }: Project, { type, name }: VariableKey): SecretOwner {
  return [orgId, id, type, name];
}

export function provisionsOf(project: Project): Provisions {
  const variables: Variable[] = [];
  const unreadableVariables: string[] = [];
  for (const variable of sealedVariablesOf(project)) {
    const { type, name, secret, sessions } = variable;
    const value = valueOf(project, variable);
    if (value === null) unreadableVariables.push(name);
    else variables.push({ type, name, secret, sessions, value });
  }
  return { environment: environmentOf(project), variables, unreadableVariables, secrets: textsToRedact(variables) };
}
