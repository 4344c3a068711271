import { excerpt, shorten } from "../text";

const FAILURE = /^\s*(not ok\b|FAIL|ERROR\b|[✖✗×●] )|\b\w*Error\b:|\berror\b( TS\d+|\[\w+\])?:|\bpanicked\b|^Traceback/;
const [LINES_BEFORE, LINES_AFTER] = [2, 20];

/** About `limit` characters of a check's output: the places that name a failure, wherever they are, and its end. */
export function failureExcerpt(output: string, limit: number): string {
  if (output.length <= limit) return output;

  const lines = output.split("\n");
  const kept: string[] = [];
  let room = limit * 0.7;
  let next = 0;
  for (const [index, line] of lines.entries()) {
    if (room <= 0) break;
    if (!FAILURE.test(line.slice(0, 500))) continue;
    const from = Math.max(next, index - LINES_BEFORE);
    if (from > next) kept.push("[…]");
    next = index + LINES_AFTER + 1;
    for (const nearby of lines.slice(from, next).map((text) => shorten(text, 500))) {
      if (room > 0) kept.push(nearby);
      room -= nearby.length + 1;
    }
  }
  if (kept.length === 0) return excerpt(output, limit);
  const rest = excerpt(lines.slice(next).join("\n"), Math.floor(limit * 0.3 + Math.max(room, 0)));
  return [...kept, rest].join("\n");
}
