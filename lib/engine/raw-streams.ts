import { inOrganisation } from "@/lib/platform/database/transactions";

const CHUNKS_PER_READ = 20;

export async function storeRawStream(
  orgId: string,
  sessionId: string,
  chunks: { position: number; lines: string }[],
): Promise<void> {
  const data = chunks.map((chunk) => ({ ...chunk, orgId, sessionId }));
  await inOrganisation(orgId, (tx) => tx.streamChunk.createMany({ data, skipDuplicates: true }));
}

/** What has been stored so far, in whole lines. */
export async function* readRawStream(orgId: string, sessionId: string): AsyncGenerator<string> {
  for (let skip = 0; ; skip += CHUNKS_PER_READ) {
    const chunks = await inOrganisation(orgId, (tx) =>
      tx.streamChunk.findMany({ where: { sessionId }, orderBy: { position: "asc" }, skip, take: CHUNKS_PER_READ }),
    );
    for (const { lines } of chunks) yield lines;
    if (chunks.length < CHUNKS_PER_READ) return;
  }
}
