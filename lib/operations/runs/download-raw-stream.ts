import { AppError } from "@/lib/contracts/errors";
import { readRawStream } from "@/lib/engine/raw-streams";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import type { Download } from "../download";

/** What each of the phase's sessions has printed so far, after a line that names the session. */
export async function downloadRawStream(actor: Actor, runId: string, phaseId: string): Promise<Download> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  const about = { id: true, role: true, vendor: true, model: true, startedAt: true };
  const phase = await inOrganisation(orgId, (tx) =>
    tx.phase.findUnique({
      where: { id: phaseId, runId },
      select: { id: true, kind: true, sessions: { select: about, orderBy: { startedAt: "asc" } } },
    }),
  );
  if (!phase) throw new AppError("not_found", "This run has no such phase.");

  const name = `${phase.kind}-${phase.id}.jsonl`;
  return { name, type: "application/x-ndjson", content: linesOf(orgId, phase.sessions) };
}

async function* linesOf(orgId: string, sessions: { id: string }[]): AsyncGenerator<Uint8Array> {
  for (const session of sessions) {
    yield Buffer.from(`${JSON.stringify({ type: "proofline.session", ...session })}\n`);
    for await (const lines of readRawStream(orgId, session.id)) yield Buffer.from(lines);
  }
}
