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
}`;

/** Stands in for pnpm and Yarn, and fetches the version that the project asks for from the registry that npm uses. */
const PACKAGE_MANAGER = String.raw`#!/bin/bash
name=$(basename "$0") root=$PWD
while [[ $root != / && ! -e $root/pnpm-lock.yaml && ! -e $root/yarn.lock && ! -e $root/.git ]]; do root=$(dirname "$root"); done
version=$(grep -ohsP "\"packageManager\"\s*:\s*\"$name@\K\d[\w.-]*" package.json "$root/package.json" | head -1)
if [[ -z $version ]]; then
  case $name:$(grep -ohsP -m1 "^lockfileVersion: '?\K\d+|^__metadata" "$root/$name-lock.yaml" "$root/$name.lock") in
    pnpm:5) version=7 ;; pnpm:6) version=8 ;; pnpm:*) version=10 ;; yarn:__metadata) version=4 ;; *) version=1 ;;
  esac
fi
package=$name
if [[ $name == yarn && $version != 1 && $version != 1.* ]]; then package=@yarnpkg/cli-dist; fi
home=~/.cache/package-managers/$name-$version
if [[ ! -x $home/node_modules/.bin/$name ]]; then
  npm install --prefix "$home" --ignore-scripts --loglevel=error "$package@$version" > /dev/null || exit
fi
# Neither is sure to read npm's global settings.
registry=$(npm config get registry --workspaces=false)
export NODE_EXTRA_CA_CERTS=$SSL_CERT_FILE
case $package in
  pnpm) export npm_config_registry=$registry pnpm_config_registry=$registry ;;
  yarn) export YARN_REGISTRY=$registry ;;
  *) export YARN_NPM_REGISTRY_SERVER=$registry YARN_ENABLE_TELEMETRY=0 YARN_UNSAFE_HTTP_WHITELIST=$(cut -d/ -f3 <<< "$registry" | cut -d: -f1)
     [[ $registry =~ //(localhost|127\.0\.0\.1)[:/] ]] || export YARN_HTTP_PROXY=$HTTP_PROXY YARN_HTTPS_PROXY=$HTTPS_PROXY ;;
esac
exec "$home/node_modules/.bin/$name" "$@"`;

/**
 * The command's two streams share stdout, which keeps their lines in order. That leaves stderr for the report files,
 * each after a NUL. The stand-in for `node` is for scripts that set NODE_OPTIONS themselves. A virtual environment
 * outranks the system for Python's tools alone, or a project could put its own `node` or `grep` under every check.
 */
const RUN = String.raw`
command=$1 directory=$2
cd -- "./$directory" 2>&1 || exit
kit=$(mktemp -d /tmp/.check-XXXXXX) && mkdir "$kit"/{bin,reports} || exit
printf %s "$3" > "$kit/report.cjs"
printf %s "$4" | tee "$kit/bin/pnpm" > "$kit/bin/yarn"
printf '#!/bin/sh\nNODE_OPTIONS="$NODE_OPTIONS --require=%s" exec %s "$@"\n' "$kit/report.cjs" "$(command -v node)" > "$kit/bin/node"
for tool in python python3 pip pytest ruff mypy; do
  if [[ -x .venv/bin/$tool ]]; then printf '#!/bin/bash\nexec %q "$@"\n' "$PWD/.venv/bin/$tool" > "$kit/bin/$tool"; fi
done
chmod +x "$kit"/bin/*

PATH="$kit/bin:$PATH:$PWD/.venv/bin" \
NODE_OPTIONS="$NODE_OPTIONS --require=$kit/report.cjs" \
PYTEST_ADDOPTS="$PYTEST_ADDOPTS --junitxml=$kit/reports/pytest.xml -o junit_family=xunit1 --continue-on-collection-errors" \
GOFLAGS="$GOFLAGS -v" \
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
  const args = ["-c", RUN, "bash", command, directory, ASK_FOR_REPORT, PACKAGE_MANAGER];
  return { command: "bash", args, env: { CI: "true", ...env } };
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
