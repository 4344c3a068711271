import { AppError } from "@/lib/contracts/errors";
import { ALLOW_AND_RETRY } from "@/lib/contracts/network";
import type { CheckpointAnswer } from "@/lib/contracts/runs";
import type { MemberRole } from "@/lib/contracts/words";
import { readAnswer } from "@/lib/core/checkpoints/read-answer";
import { allowable } from "@/lib/core/network/ask";
import { can, refusalOf } from "@/lib/core/permissions";
import type { Checkpoint } from "@/lib/core/state";
import type { Transaction } from "@/lib/platform/database/transactions";
import type { Actor } from "../access";
import { beginEditing } from "./editing";

interface Answering {
  actor: Actor;
  role: MemberRole;
  runId: string;
  checkpoint: Checkpoint;
  answer: CheckpointAnswer;
}

/** In the transaction that takes the answer, so the step that is retried finds the hosts allowed. */
export async function allowIfChosen(
  tx: Transaction,
  { actor, role, runId, checkpoint, answer }: Answering,
): Promise<void> {
  const { subject } = checkpoint;
  const reply = readAnswer(checkpoint, answer);
  if (subject.kind !== "network" || typeof reply === "string" || reply.option !== ALLOW_AND_RETRY) return;
  if (!can(role, "project.change")) throw new AppError("forbidden", refusalOf("project.change"));

  const { projectId } = await tx.run.findUniqueOrThrow({ where: { id: runId }, select: { projectId: true } });
  const { project, setHosts } = await beginEditing(tx, actor, projectId);
  await setHosts([...project.allowedHosts, ...allowable(subject.denials)]);
}
