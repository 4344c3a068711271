import { NEEDS_DOCKER } from "../environment/left-out";
import type { CheckResult, Obstacle } from "../phase";
import { oneLine } from "../text";
import { isWholeFile } from "./report";

const NOT_FOUND = 127;

const MISSING_PROGRAM = [
  /^(?:\S+: (?:line )?\d+|\S*sh): (?:exec: )?([^\s:/]+): (?:command )?not found$/m,
  /^(?:\S*env|make(?:\[\d+\])?): ['‘]?([^\s:/'’]+)['’]?: (?:No such file or directory|Command not found)$/m,
  /^\S*python[\d.]*: No module named (pytest|ruff|mypy|pip|pip_audit|venv)$/m,
  /^error: (?:no such command:|linker) `([\w-]+)`(?: not found)?$/m,
  /\b(ensurepip) is not\s+available/,
];

/** No package manager that a project's install can call on supplies these. */
const SYSTEM_PROGRAM =
  /^(bunx?|deno|go|gofmt|cargo|rustc|python[\d.]*|pip3?|venv|ensurepip|c?make|cc|gcc|g\+\+|clang|javac?|mvn|gradle|ruby|bundle|php|composer|dotnet|docker(-compose)?|podman|psql|pg_ctl|mysql|mongod|redis-(server|cli))$/;

/** Any other port may belong to a server that the project itself should have started. */
const SERVICE_PORT = String.raw`\b(5432|3306|1433|6379|27017|5672|9092|9200|11211)\b`;
const NO_SERVICE = [
  new RegExp(`(ECONNREFUSED|Connection refused|Connect call failed).{0,80}${SERVICE_PORT}`, "i"),
  new RegExp(`${SERVICE_PORT}.{0,80}(ECONNREFUSED|Connection refused)`, "i"),
  /Can't reach database server|Can't connect to (local )?MySQL server|connection to server on socket .{0,80} failed/,
];
const NO_DOCKER = [
  /(Cannot|failed to) connect to the Docker (daemon|API)|Could not find a (working container runtime|valid Docker)/i,
  /DockerException: Error while fetching server API version|rootless Docker not found|\b(docker(-compose)?|podman): (command )?not found/,
];

const CANNOT_START =
  /Missing script|ERR_PNPM_NO_SCRIPT|No rule to make target|^ruff failed$|^ESLint couldn't find|: cd: .*No such file|^\S*sh: (line )?\d+: \S+: (not found|No such file|Permission denied)/m;
const RUNNER_CANNOT_START =
  /Startup Error|failed to load config|● Validation Error|while loading conftest|Cannot find (module|package)|ModuleNotFoundError|unrecognized arguments|bad option|^Could not find '/m;

/** A file of settings, a variable or generated code that is not in git. */
const NOT_SET_UP =
  /(ENOENT|No such file|FileNotFoundError).{0,200}\.env\b|\.env[\w.]*: (not found|No such file)|did not initialize yet|(Environment variable not found|(Missing|Invalid) (required )?environment variable)/i;

export function missingProgramIn(output: string): string | null {
  return MISSING_PROGRAM.map((pattern) => pattern.exec(output)?.[1]).find(Boolean) ?? null;
}

/** What kept a check that failed from running at all, going by its whole output. */
export function obstacleOf(check: Pick<CheckResult, "kind" | "exitCode" | "output" | "report">): Obstacle | null {
  const { kind, exitCode, output, report } = check;
  const tests = report?.tests;
  const noTestRan = !tests || (tests.passed.length === 0 && tests.failed.every(isWholeFile));

  if (lineMatching(output, NO_DOCKER)) return { cause: "machine", detail: NEEDS_DOCKER };
  const program = noTestRan || exitCode === NOT_FOUND ? missingProgramIn(output) : null;
  if (program) {
    return { cause: SYSTEM_PROGRAM.test(program) ? "machine" : "program", detail: `\`${program}\` is not installed.` };
  }
  const refusal = lineMatching(output, NO_SERVICE);
  if (refusal) return { cause: "machine", detail: `It needs a service that is not running: ${refusal}` };
  if (kind === "install") return { cause: "install", detail: "The install failed, so nothing can run after it." };
  if (!noTestRan || report?.diagnostics) return null;

  const complaint = lineMatching(
    output,
    kind === "test" ? [CANNOT_START, RUNNER_CANNOT_START, NOT_SET_UP] : [CANNOT_START],
  );
  if (complaint) return { cause: "start", detail: `It cannot start: ${complaint}` };
  return tests?.failed.length ? { cause: "start", detail: "None of its test files can be loaded." } : null;
}

function lineMatching(output: string, patterns: RegExp[]): string | null {
  const line = output.split("\n").find((text) => patterns.some((pattern) => pattern.test(text.slice(0, 1000))));
  return line === undefined ? null : oneLine(line, 300);
}
