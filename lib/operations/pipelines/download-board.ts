import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { AppError } from "@/lib/contracts/errors";
import type { Pipeline } from "@/lib/contracts/pipelines";
import { boardOf } from "@/lib/core/workflows/pipeline/board";
import { writePipeline } from "@/lib/core/workflows/pipeline/definition/source";
import type { Try } from "@/lib/core/workflows/pipeline/state";
import { summarise } from "@/lib/core/workflows/pipeline/summary";
import { isoTime } from "@/lib/engine/time";
import { patchOf } from "@/lib/git/apply-diff";
import { readBlob } from "@/lib/git/objects";
import { type Repository, repositoryOf } from "@/lib/git/repository";
import { type ArchivedFile, archiveOf } from "@/lib/platform/archive";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import type { Download } from "../download";
import { readBoards, readPrompts, type RunBoards } from "./read-boards";

type Entry = [name: string, content: string | Buffer];

/** The summary, the log and the definition, and every try's prompts, output and diff. */
export async function downloadBoard(actor: Actor, runId: string, attemptId: string): Promise<Download> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  const { projectId, pipeline, attempts } = await inOrganisation(orgId, (tx) => readBoards(tx, runId));
  const found = attempts.find(({ attempt }) => attempt.id === attemptId);
  if (!found) throw new AppError("not_found", "This run has no such attempt by its pipeline.");

  const folder = `${pipeline.definition.name}-${found.task.id.replace(/[^\w-]/g, "_")}-attempt-${found.attempt.number}`;
  const entries = entriesOf(orgId, repositoryOf(orgId, projectId), pipeline.definition, found);
  return { name: `${folder}.tar.gz`, type: "application/gzip", content: archiveOf(inFolder(folder, entries)) };
}

async function* entriesOf(
  orgId: string,
  repository: Repository,
  pipeline: Pipeline,
  { attempt, task }: RunBoards["attempts"][number],
): AsyncGenerator<Entry> {
  const { cards, log } = boardOf(attempt);
  yield ["summary.md", `# ${task.id}: ${task.title}\n\n${summarise(pipeline, attempt)}\n`];
  yield ["log.txt", log.map(({ at, text }) => `${isoTime(at)} ${text}\n`).join("")];
  yield ["pipeline.yaml", writePipeline(pipeline)];
  for (const { name: card, tries } of cards) {
    for (const [index, one] of tries.entries()) {
      for await (const [name, content] of entriesOfTry(orgId, repository, one))
        yield [`${card.replace(" ", "/")}/try-${index + 1}/${name}`, content];
    }
  }
}

async function* entriesOfTry(orgId: string, repository: Repository, { phaseId, left }: Try): AsyncGenerator<Entry> {
  const prompts = await inOrganisation(orgId, (tx) => readPrompts(tx, phaseId));
  for (const [index, prompt] of prompts.entries()) yield [index === 0 ? "prompt.md" : `prompt-${index + 1}.md`, prompt];
  if (left?.answer) yield ["output.md", await buffer(readBlob(repository, left.answer.output))];
  if (left?.diff) yield ["changes.diff", await buffer(patchOf(repository, left.diff))];
}

async function* inFolder(folder: string, entries: AsyncIterable<Entry>): AsyncGenerator<ArchivedFile> {
  for await (const [name, content] of entries)
    yield { name: `${folder}/${name}`, size: Buffer.byteLength(content), content: Readable.from([content]) };
}
