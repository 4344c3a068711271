import { AppError } from "@/lib/contracts/errors";
import { type GitHostKind, gitHostKindSchema } from "@/lib/contracts/git-host";
import { kindOf, repositoryAt } from "@/lib/core/git-host/addresses";
import type { HostConnection } from "@/lib/integrations/git-host";
import type { GitHost, Project } from "@/lib/platform/database/generated/client";
import type { Transaction } from "@/lib/platform/database/transactions";
import { upstreamOf } from "../upstream";

export type HostedProject = Project & { gitHost: GitHost | null };

export function readHostedProject(tx: Transaction, id: string): Promise<HostedProject> {
  return tx.project.findUniqueOrThrow({ where: { id }, include: { gitHost: true } });
}

export function hostKindOf({ gitHost, importUrl }: HostedProject): GitHostKind | null {
  if (gitHost) return gitHostKindSchema.parse(gitHost.kind);
  const repository = repositoryAt(importUrl ?? "");
  return repository && kindOf(repository);
}

/** Enough to read a public repository. Throws, saying what the project lacks. */
export function connectionOf(project: HostedProject, kind = hostKindOf(project)): HostConnection {
  const upstream = upstreamOf(project);
  if (!upstream) throw lacking("This project follows no upstream. An admin can give it one");
  const repository = repositoryAt(upstream.url);
  if (!repository) throw lacking("The upstream's address names no owner and repository. An admin can change it");
  if (!kind) throw lacking("It is not known whether the upstream is on GitHub or Gitea. An admin can say so");
  return { kind, repository, upstream };
}

export function writingConnectionOf(project: HostedProject): HostConnection {
  const connection = connectionOf(project);
  if (!connection.upstream.token) throw lacking("The project has no token for its upstream. An admin can add one");
  return connection;
}

function lacking(what: string): AppError {
  return new AppError("conflict", `${what} in the project's settings.`);
}
