import { createReadStream } from "node:fs";
import { mkdtemp, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { writeBundle } from "@/lib/git/bundle";
import { type Repository, repositoryOf } from "@/lib/git/repository";
import type { ArchivedFile } from "@/lib/platform/archive";
import type { Project } from "@/lib/platform/database/generated/client";
import { inOrganisation, type Transaction } from "@/lib/platform/database/transactions";

const EVENTS_PER_FILE = 1000;
/** Each holds a command's output. */
const EVIDENCE_PER_FILE = 100;

type Files = AsyncGenerator<ArchivedFile>;

/** The bundle comes last, so that it holds every commit that the rows had published. */
export async function* exportedFiles(project: Project): Files {
  const { id, orgId } = project;
  yield jsonFile("project.json", { ...project, sealedImportToken: undefined });
  yield jsonFile(
    "pipelines.json",
    await inOrganisation(orgId, (tx) => tx.pipeline.findMany({ where: { projectId: id } })),
  );
  const runs = await inOrganisation(orgId, (tx) =>
    tx.run.findMany({ where: { projectId: id }, select: { id: true }, orderBy: { createdAt: "asc" } }),
  );
  for (const run of runs) yield* runFiles(orgId, run.id);
  yield* bundleFile(repositoryOf(orgId, id));
}

async function* runFiles(orgId: string, runId: string): Files {
  const folder = `runs/${runId}`;
  yield jsonFile(`${folder}/run.json`, await inOrganisation(orgId, (tx) => readRun(tx, runId)));
  yield* pagedFiles(`${folder}/evidence`, (page) =>
    inOrganisation(orgId, (tx) =>
      tx.evidence.findMany({
        where: { runId },
        orderBy: [{ at: "asc" }, { id: "asc" }],
        skip: page * EVIDENCE_PER_FILE,
        take: EVIDENCE_PER_FILE,
      }),
    ),
  );
  yield* pagedFiles(`${folder}/events`, (page) =>
    inOrganisation(orgId, (tx) =>
      tx.event.findMany({
        where: { logId: runId, seq: { gt: page * EVENTS_PER_FILE } },
        select: { seq: true, at: true, body: true },
        orderBy: { seq: "asc" },
        take: EVENTS_PER_FILE,
      }),
    ),
  );
}

function readRun(tx: Transaction, id: string): Promise<object> {
  return tx.run.findUniqueOrThrow({
    where: { id },
    include: {
      criteria: { orderBy: { position: "asc" } },
      criteriaFiles: { orderBy: { path: "asc" } },
      splitBrief: true,
      plans: { orderBy: { version: "asc" } },
      tasks: { orderBy: { position: "asc" } },
      attempts: { orderBy: { startedAt: "asc" } },
      phases: { orderBy: { queuedAt: "asc" }, omit: { leaseToken: true, leaseExpiresAt: true } },
      checkpoints: { orderBy: { openedAt: "asc" } },
      messages: { orderBy: { serial: "asc" } },
      comments: { orderBy: { number: "asc" } },
      decisions: { orderBy: { at: "asc" } },
    },
  });
}

async function* pagedFiles(folder: string, read: (page: number) => Promise<object[]>): Files {
  for (let page = 0; ; page += 1) {
    const rows = await read(page);
    if (rows.length === 0) return;
    yield jsonFile(`${folder}/${String(page + 1).padStart(5, "0")}.json`, rows);
  }
}

/** An archive states a file's size before its content, so the bundle goes to disk first, beside what it copies. */
async function* bundleFile(repository: Repository): Files {
  const folder = await mkdtemp(join(repository.path, "export-"));
  const name = "repository.bundle";
  const path = join(folder, name);
  try {
    if (await writeBundle(repository, path))
      yield { name, size: (await stat(path)).size, content: createReadStream(path) };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function jsonFile(name: string, value: unknown): ArchivedFile {
  const bytes = Buffer.from(`${JSON.stringify(value, null, 2)}\n`);
  return { name, size: bytes.length, content: Readable.from(bytes) };
}
