import type { NamedCheck } from "@/lib/contracts/environment";
import type { ProjectCheck } from "@/lib/contracts/projects";

export const NEEDS_DOCKER =
  "It needs Docker, which no session has. An admin can leave it out on the project's Environment page.";
export const LEFT_OUT = "Not run: it needs Docker, and people left it out.";

export function asNamedCheck({ kind, command, directory = "" }: ProjectCheck): NamedCheck {
  return { kind, command, directory: directory.replace(/^\.(\/|$)|\/$/g, "") };
}

export function isAmong(checks: NamedCheck[], check: Record<keyof NamedCheck, string>): boolean {
  return checks.some(
    ({ kind, command, directory }) => kind === check.kind && command === check.command && directory === check.directory,
  );
}
