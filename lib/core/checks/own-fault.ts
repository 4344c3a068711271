import type { CriteriaFile } from "@/lib/contracts/answers/criteria";
import type { CheckResult } from "../phase";
import { oneLine } from "../text";
import { missingProgramIn } from "./obstacle";
import { type RaisedError, raisedErrors } from "./raised-errors";

const COMMAND_SYNTAX = /^bash: -c: line \d+: ((?:syntax error|unexpected EOF).*)/m;
const NAMED_IN_COMMAND = /(?<![\w./}-])\/checks\/([\w./@+-]+)(?=$|[\s;|&)<>])/g;
const NAMED_AS_MISSING =
  /(?:Cannot find module|can't open file|No such file or directory:|ENOENT.*) '\/checks\/([^']+)'/g;

const SYNTAX_ERRORS = ["SyntaxError", "IndentationError", "TabError"];
/** Mistakes in a program. A plain `Error` is how a check without a library asserts. */
const MISTAKES = /^(Reference|Type|Range|Name|UnboundLocal|Attribute|Key|Index|ZeroDivision)Error$/;
/** Node reports a missing export, and data that it cannot parse, as syntax errors. */
const ABOUT_THE_PROJECT = /does not provide an export|Named export|\bJSON\b/;

interface FaultContext {
  files: CriteriaFile[];
  interface?: string | null;
  at: "base" | "candidate";
}

/** How a criterion's check failed through a fault of its own, in words that are the same each time it does. */
export function ownFaultOf(result: CheckResult, context: FaultContext): string | null {
  const { files, at } = context;
  if (at === "candidate") {
    return result.verdict === "pass"
      ? null
      : errorInOwnFile(result, files, (error) => isSyntax(error) || isMistake(error));
  }
  // These count even with exit 0: `! no-such-program` passes whatever the code does.
  return (
    faultInCommand(result) ??
    missingFile(result, files) ??
    missingProgram(result, context) ??
    errorInOwnFile(result, files, isSyntax)
  );
}

function faultInCommand({ output, report }: CheckResult): string | null {
  if (report?.obstacle?.cause === "watch") return report.obstacle.detail;
  const complaint = COMMAND_SYNTAX.exec(output)?.[1];
  return complaint ? `Its command cannot be parsed: ${oneLine(complaint, 200)}` : null;
}

function missingFile({ command, output }: CheckResult, files: CriteriaFile[]): string | null {
  const named = [...command.matchAll(NAMED_IN_COMMAND), ...output.matchAll(NAMED_AS_MISSING)];
  const exists = (path: string): boolean =>
    files.some((file) =>
      [`${file.path}/`, `${file.path.replace(/\.[cm]?js$/, "")}/`].some((name) => name.startsWith(path)),
    );
  const missing = named.map(([, path = ""]) => path).find((path) => !exists(path.replace(/\/?$/, "/")));
  return missing ? `/checks/${missing} is not among the criteria's files.` : null;
}

/** One that only the project's own scripts call, or that the interface promises, is for the work to supply. */
function missingProgram({ command, output }: CheckResult, context: FaultContext): string | null {
  const program = missingProgramIn(output);
  if (!program) return null;
  const names = (text: string): boolean => text.split(/[^\w.+-]+|\.(?!\w)/).includes(program);
  const isCalled = names(command) || context.files.some(({ content }) => names(content));
  return isCalled && !names(context.interface ?? "") ? `It calls \`${program}\`, which is not installed.` : null;
}

function errorInOwnFile(
  { output }: CheckResult,
  files: CriteriaFile[],
  counts: (error: RaisedError) => boolean,
): string | null {
  for (const error of raisedErrors(output).filter(counts)) {
    const own = files.find((file) => isAt(file, error.file));
    // Python prints the addresses of objects, which differ from run to run.
    if (own) return `${error.type} in ${own.path}: ${oneLine(error.message.replace(/0x[\da-f]{6,}/g, "0x…"), 200)}`;
  }
  return null;
}

function isAt({ path, overlay }: CriteriaFile, place: string): boolean {
  if (place.replace(/^(\.\.\/)+/, "/") === `/checks/${path}`) return true;
  return overlay === true && (place === path || place === `/workspace/${path}`);
}

function isSyntax({ type, message }: RaisedError): boolean {
  return SYNTAX_ERRORS.includes(type) && !ABOUT_THE_PROJECT.test(message);
}

function isMistake({ type }: RaisedError): boolean {
  return MISTAKES.test(type);
}
