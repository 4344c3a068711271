/** An error that a program raised, and the file in which it did. */
export interface RaisedError {
  type: string;
  message: string;
  file: string;
}

const REACH = 25;
/** TAP comments and pytest put a mark before what the program printed. */
const MARGIN = /^(#|E(?= {3}))?\s*/;
const ERROR = /^(?:Uncaught )?(\w*Error)(?: \[\w+\])?: (.*)/;
const PLACE = String.raw`(?:file://)?([^\s():]+):\d+`;

const SOURCE_HEADING = new RegExp(`^${PLACE}$`);
const STACK_FRAME = new RegExp(String.raw`^(?:at|❯) (?:.*[ (])?(\S+?):\d+:\d+\)?(?: \{)?$`);
const TAP_FRAME = new RegExp(String.raw`${PLACE}:\d+\)?$`);
const PYTHON_FRAME = /^File "(.+)", line \d+/;
const PYTEST_FRAME = /^(\S+\.py):\d+: (\w+)$/;
const BABEL_MESSAGE = /^(\/\S+): (.*) \(\d+:\d+\)$/;
const ESBUILD_ERROR = new RegExp(String.raw`^${PLACE}:\d+: ERROR: (.*)`);
const SHELL_ERROR = /^(\S+): (?:line )?\d+: ((?:[sS]yntax error|unexpected EOF).*)/;
const VITE_PARSE_ERROR = /Parse fail|Failed to parse source|\[PARSE_ERROR\]/;
const VITEST_SUITE = /^FAIL +(?:\|\S+\| +)?(\S+) \[/;

/** Reads the ways of Node, node:test, Vitest, Jest, Python, pytest and the shell. */
export function raisedErrors(output: string): RaisedError[] {
  const lines = output.split("\n").map((line) => line.slice(0, 1000).replace(MARGIN, "").trimEnd());
  return lines.flatMap((line, index) => {
    if (!/error|EOF/i.test(line)) return [];
    const before = lines.slice(Math.max(0, index - REACH), index).reverse();
    const after = lines.slice(index + 1, index + 1 + REACH);
    return unparsed(line, before) ?? thrown(line, before, after) ?? inTapBlock(line, before, after) ?? [];
  });
}

function unparsed(line: string, before: string[]): RaisedError | null {
  const [, file, message = ""] = SHELL_ERROR.exec(line) ?? ESBUILD_ERROR.exec(line) ?? [];
  if (file) return { type: "SyntaxError", message, file };
  const suite = VITE_PARSE_ERROR.test(line) && first(before, VITEST_SUITE);
  return suite ? { type: "SyntaxError", message: "It cannot be parsed.", file: suite } : null;
}

function thrown(line: string, before: string[], after: string[]): RaisedError | null {
  const [, type, message = ""] = ERROR.exec(line) ?? [];
  if (!type) return null;
  const [, source, complaint = ""] = BABEL_MESSAGE.exec(message) ?? [];
  if (source) return { type, message: complaint, file: source };

  const file =
    (type === "SyntaxError" ? first(before.slice(0, 4), SOURCE_HEADING) : undefined) ??
    first(before.slice(0, 4), PYTHON_FRAME) ??
    first(after.slice(0, 4), PYTEST_FRAME) ??
    first(after, STACK_FRAME);
  return file ? { type, message, file: file.replace("file://", "") } : null;
}

function inTapBlock(line: string, before: string[], after: string[]): RaisedError | null {
  const type = /^name: '(\w*Error)'$/.exec(line)?.[1];
  const file = first(after, TAP_FRAME);
  return type && file ? { type, message: first(before, /^error: ['"`](.*)['"`]$/) ?? "", file } : null;
}

function first(lines: string[], pattern: RegExp): string | undefined {
  return lines.map((line) => pattern.exec(line)?.[1]).find(Boolean);
}
