import { repositoryPath } from "./test-result";

const FILE = String.raw`([^\s:()]*\.[A-Za-z]\w*)`;
const ON_ONE_LINE = [
  /^(?:\S+ \S+: |\S+: )?(\S.*?)\(\d+,\d+\): (error .*)/, // tsc, also behind a workspace's prefix
  new RegExp(String.raw`^${FILE}:\d+:\d+ - (error .*)`), // tsc --pretty
  new RegExp(String.raw`^(?:vet: )?${FILE}:\d+(?::\d+)?: (.+)`), // mypy, Go, ruff's concise form, C compilers
];
const WITHOUT_FILE = /^error TS\d+: /;
const ESLINT_PROBLEM = /^ +\d+:\d+ +(error|warning) +(.*)/;
const ESLINT_FILE = /^\.?\/.*\.\w+$/;
const WARNINGS_FAIL = "ESLint found too many warnings";
/** rustc and ruff give the message, and point to its place on the next line. */
const POINTER = /^ *--> (.+):\d+:\d+$/;
const REMARK = /^(warning|note|help|info)\b/;
const POSITION = /\b(lines? )\d+|(\.[a-z]+)(?::\d+)+/g;

/** As "file: message", without positions, so that moving a line changes nothing. Null when none can be made out. */
export function readDiagnostics(lines: string[], directory: string): string[] | null {
  const warningsFail = lines.some((line) => line.startsWith(WARNINGS_FAIL));
  const diagnostic = (file: string, message: string): string =>
    `${repositoryPath(file, directory)}: ${message.replace(POSITION, "$1$2").replace(/\s+/g, " ").trim()}`;

  let lintedFile = "";
  const found = lines.flatMap((line, index) => {
    if (WITHOUT_FILE.test(line)) return [line];
    const [, file, message = ""] = ON_ONE_LINE.map((pattern) => pattern.exec(line)).find(Boolean) ?? [];
    if (file) return REMARK.test(message) ? [] : [diagnostic(file, message)];

    const pointedAt = POINTER.exec(line)?.[1];
    const heading = lines[index - 1] ?? "";
    if (pointedAt) return REMARK.test(heading) ? [] : [diagnostic(pointedAt, heading)];

    if (ESLINT_FILE.test(line)) lintedFile = line;
    const [, severity, problem] = ESLINT_PROBLEM.exec(line) ?? [];
    return lintedFile && problem && (severity === "error" || warningsFail) ? [diagnostic(lintedFile, problem)] : [];
  });
  return found.length > 0 ? found : null;
}
