import { NODE_REPORTER, NODE_STAND_IN } from "./node-reporter";
import type { CheckRunner } from "./runner";

/**
 * Loaded into each Node process. Vitest and Jest take a reporter only as an argument, and this is the one place that
 * reaches their arguments behind any script, workspace or pipe. A runner that a test itself starts is left alone.
 */
const ASK_FOR_REPORT = String.raw`
const { argv, env, pid } = process;
const runner = /\/node_modules\/(?:.*\/)?(vitest|jest)(?:\.m?js)?$/.exec(argv[1] ?? "")?.[1];
const given = (pattern) => argv.slice(2).some((argument) => pattern.test(argument));
const wantsOtherOutput = given(/^(list|bench|init|json|--(json|reporter=json|output-?file|list-?tests|show-?config).*)$/i);
if (runner && !env.CHECK_RUNNER && !wantsOtherOutput) {
  env.CHECK_RUNNER = runner;
  const file = __dirname + "/reports/" + pid + ".json";
  const added =
    runner === "jest"
      ? ["--json", "--outputFile=" + file]
      : [...(given(/^--reporter/) ? [] : ["--reporter=default"]), "--reporter=json", "--outputFile.json=" + file];
  argv.splice(argv.includes("--") ? argv.indexOf("--") : argv.length, 0, ...added);
}
// tsx hands these to a Node that it starts by its path, past the stand-in.
if (/\/node_modules\/(\.bin\/tsx|tsx\/dist\/cli\.mjs)$/.test(argv[1] ?? "") && given(/^--test$/) && !given(/^--test-reporter/) && !env.CHECK_RUNNER) {
  env.CHECK_RUNNER = "node";
  const reporters = [["spec", "stdout"], [__dirname + "/reporter.cjs", __dirname + "/reports/" + pid + ".jsonl"]];
  argv.splice(2, 0, ...reporters.flatMap(([name, to]) => ["--test-reporter=" + name, "--test-reporter-destination=" + to]));
}`;

/**
 * The command's two streams share stdout, which keeps their lines in order. That leaves stderr for the report files,
 * each after a NUL. A virtual environment
 * outranks the system for Python's tools alone, or a project could put its own `node` or `grep` under every check.
 */
const RUN = String.raw`
command=$1 directory=$2
cd -- "./$directory" 2>&1 || exit
kit=$(mktemp -d /tmp/.check-XXXXXX) && mkdir "$kit"/{bin,reports} || exit
printf %s "$3" > "$kit/report.cjs"
printf %s "$4" > "$kit/reporter.cjs"
printf '#!/bin/bash\nkit=%q node=%q\n%s' "$kit" "$(command -v node)" "$5" > "$kit/bin/node"
for tool in python python3 pip pytest ruff mypy; do
  if [[ -x .venv/bin/$tool ]]; then printf '#!/bin/bash\nexec %q "$@"\n' "$PWD/.venv/bin/$tool" > "$kit/bin/$tool"; fi
done
chmod +x "$kit"/bin/*

PATH="$kit/bin:$PATH:$PWD/.venv/bin" \
NODE_OPTIONS="$NODE_OPTIONS --require=$kit/report.cjs" \
PYTEST_ADDOPTS="$PYTEST_ADDOPTS --junitxml=$kit/reports/pytest.xml -o junit_family=xunit1 --continue-on-collection-errors" \
GOFLAGS="$GOFLAGS -test.v" \
bash -o pipefail -c -- "$command" 2>&1
status=$?

for report in "$kit"/reports/*; do if [[ -f $report ]]; then printf '\0'; cat "$report"; fi; done >&2
rm -rf "$kit"
exit $status`;

const MAX_REPORT_BYTES = 64_000_000;

export function checkLaunch(
  { command, directory }: { command: string; directory: string },
  env: Record<string, string> = {},
): Parameters<CheckRunner["start"]>[0] {
  const args = ["-c", RUN, "bash", command, directory, ASK_FOR_REPORT, NODE_REPORTER, NODE_STAND_IN];
  return { command: "bash", args, env: { CI: "true", ...env }, shown: true };
}

/** Reads a launch's stderr to its end. */
export async function readReportFiles(stream: AsyncIterable<Buffer>): Promise<string[]> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size <= MAX_REPORT_BYTES) chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString().split("\0").slice(1);
}
