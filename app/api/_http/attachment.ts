import type { Download } from "@/lib/operations/download";

/** Reads only as fast as the client does. A failure midway breaks the connection, so half a file never looks whole. */
export function attachment({ name, type, content }: Download): Response {
  const chunks = content[Symbol.asyncIterator]();
  const source: UnderlyingDefaultSource<Uint8Array> = {
    async pull(stream) {
      const chunk = await chunks.next();
      if (chunk.done) stream.close();
      else stream.enqueue(chunk.value);
    },
    async cancel() {
      await chunks.return?.();
    },
  };
  return new Response(new ReadableStream(source, { highWaterMark: 0 }), {
    headers: { "content-type": type, "content-disposition": `attachment; filename="${name}"` },
  });
}
