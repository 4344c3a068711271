/** Several times the largest answer that any role may give. */
export const MAX_LINE_LENGTH = 16 * 1024 * 1024;

/** Whole lines, wherever the bytes were cut. A line past the limit loses its end, so memory stays bounded. */
export async function* readLines(output: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let line = "";
  const extend = (text: string): string => line + text.slice(0, MAX_LINE_LENGTH - line.length);

  for await (const chunk of output) {
    const pieces = decoder.decode(chunk, { stream: true }).split("\n");
    const unfinished = pieces.pop() ?? "";
    for (const piece of pieces) {
      yield extend(piece);
      line = "";
    }
    line = extend(unfinished);
  }
  yield extend(decoder.decode());
}
