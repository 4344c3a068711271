/** A reporter for node:test, with a line of JSON for each test. Its own reporters give no file for one that passes. */
export const NODE_REPORTER = String.raw`
module.exports = async function* (events) {
  for await (const { type, data } of events) {
    if (type !== "test:pass" && type !== "test:fail") continue;
    const { file = "", nesting, name, skip, todo, details } = data;
    const outcome = skip || todo ? "skipped" : type === "test:pass" ? "passed" : "failed";
    const echoes = details?.error?.failureType === "subtestsFailed";
    yield JSON.stringify({ file, depth: nesting, title: name, outcome, isSuite: details?.type === "suite", echoes }) + "\n";
  }
};`;

/**
 * Stands in for `node`, given `$kit` and the real `$node`. It keeps our preload in a script that sets NODE_OPTIONS
 * itself, and adds the reporter to `node --test`, which goes on printing what it would have.
 */
export const NODE_STAND_IN = String.raw`
export NODE_OPTIONS="$NODE_OPTIONS --require=$kit/report.cjs"
given=" $* "
if [[ $given != *" --test "* || -n $CHECK_RUNNER || $NODE_OPTIONS == *--test-reporter* ]]; then exec "$node" "$@"; fi
for argument; do
  if [[ $argument == --test ]]; then break; fi
  # What follows a script is its own.
  if [[ $argument != -* && ! $previous =~ ^(-r|-C|--[a-z-]+)$ ]]; then exec "$node" "$@"; fi
  previous=$argument
done
version=$("$node" --version | tr -d v | cut -d. -f1)
if ((version < 20)); then exec "$node" "$@"; fi

added=(--test-reporter="$kit/reporter.cjs" --test-reporter-destination="$kit/reports/$$.jsonl")
if [[ $given != *" --test-reporter"[=\ ]* ]]; then added+=(--test-reporter="$(((version < 23)) && echo tap || echo spec)"); fi
if [[ $given != *" --test-reporter-destination"* ]]; then added+=(--test-reporter-destination=stdout); fi
CHECK_RUNNER=node exec "$node" "${"$"}{added[@]}" "$@"`;
