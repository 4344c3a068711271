/** The part of the rerun script that is the same for every run. It keeps to bash 3.2 and POSIX tools, as macOS has. */
export const RERUN_FUNCTIONS = String.raw`
here=$(cd "$(dirname "$0")" && pwd)
clone=.
[ $# -eq 0 ] || clone=$1
head=$(git -C "$clone" rev-parse --verify --quiet HEAD) || { echo "Usage: bash rerun.sh PATH_TO_A_CLONE" >&2; exit 2; }

# Not TMPDIR: this path is put into commands and files, so it must need no quoting.
root=$(mktemp -d /tmp/criteria.XXXXXX) || exit 2
job='' passed=0 failed=0 skipped=0
end_job() { [ -z "$job" ] || kill -KILL -- "-$job" 2>/dev/null; job=''; }
trap 'end_job; rm -rf "$root"' EXIT
trap 'exit 130' INT TERM

# Commands and files name /checks and /workspace, which only root could make here.
relocate() {
  LC_ALL=C sed -E -e ':again' \
    -e 's#(^|file://|[^]A-Za-z0-9_.~/*})-])(/checks|/workspace)([^A-Za-z0-9_.-]|$)#\1'"$root"'\2\3#' -e 't again'
}

git clone --quiet --no-checkout -- "$(git -C "$clone" rev-parse --absolute-git-dir)" "$root/workspace" || exit 2
git -C "$root/workspace" checkout --quiet --detach "$head" || exit 2
echo "Checking $head in a temporary copy."
[ "$head" = "$reported" ] || echo "The report is about another commit. To check that one: git checkout $reported"

# begin_part NUMBER: each part of a larger run has its own /checks.
files=$here/checks
begin_part() { files=$here/parts/$1/checks; rm -rf "$root/checks"; }

# check_file PATH
check_file() {
  mkdir -p "$(dirname "$root/checks/$1")" && relocate <"$files/$1" >"$root/checks/$1" &&
    chmod +x "$root/checks/$1" || exit 2
}

# overlay PATH: lays a check's file over the copy, replacing any link on the way instead of following it.
overlay() {
  local path=$1
  while [ "$path" != . ]; do
    [ ! -L "$root/workspace/$path" ] || rm "$root/workspace/$path"
    path=$(dirname -- "$path")
  done
  mkdir -p "$(dirname "$root/workspace/$1")" && cp "$root/checks/$1" "$root/workspace/$1" || exit 2
}

# run DIRECTORY COMMAND [SECONDS]: in a process group of its own, so that no server outlives it.
run() {
  local command status limit=''
  command=$(printf '%s\n' "$2" | relocate)
  if [ $# -gt 2 ] && command -v timeout >/dev/null; then limit="timeout -k 5 $3"; fi
  set -m
  (cd "$root/workspace/$1" && PATH="$PWD/.venv/bin:$PATH" CI=true NO_COLOR=1 exec $limit bash -o pipefail -c -- "$command") \
    </dev/null >"$root/output" 2>&1 &
  job=$!
  set +m
  wait "$job"
  status=$?
  end_job
  return "$status"
}

show_output() { tail -n 40 "$root/output" | awk '{ print "      " $0 }'; }
pass() { passed=$((passed + 1)); printf 'PASS  %s\n' "$1"; }
fail() { failed=$((failed + 1)); printf 'FAIL  %s\n' "$1"; show_output; }
skip() { skipped=$((skipped + 1)); printf 'SKIP  %s\n' "$1"; }

# prepare KIND DIRECTORY COMMAND: without its install, no result would mean anything.
prepare() {
  printf 'Running the %s: %s\n' "$1" "$3"
  run "$2" "$3" && return
  show_output
  echo "The $1 failed."
  [ "$1" != install ] || exit 2
}

run_criterion() {
  git -C "$root/workspace" reset --quiet --hard "$head" || exit 2
  lay_overlays
  run . "$1" "$seconds"
}

# criterion TITLE COMMAND
criterion() {
  if run_criterion "$2"; then pass "$1"; else fail "$1 (exit code $?)"; fi
}

# The last number on the last line that is not blank.
last_number() {
  awk 'NF { line = $0 } END {
    while (match(line, /-?[0-9]+(,[0-9][0-9][0-9])*(\.[0-9]+)?([eE][-+]?[0-9]+)?/)) {
      number = substr(line, RSTART, RLENGTH)
      joined = RSTART > 1 ? substr(line, RSTART - 1, 1) ~ /[A-Za-z0-9_.,]/ : seen
      line = substr(line, RSTART + RLENGTH)
      seen = 1
      if (joined && sub(/^-/, "", number)) joined = 0
      if (!joined && line !~ /^,*[0-9]/) last = number
    }
    gsub(/,/, "", last)
    print last
  }' "$root/output"
}

# metric TITLE COMMAND OPERATOR TARGET
metric() {
  local value
  run_criterion "$2" || { fail "$1 (exit code $?)"; return; }
  value=$(LC_ALL=C last_number)
  [ -n "$value" ] || { fail "$1 (it printed no number last)"; return; }
  local title="$1 (measured $value, must be $3 $4)"
  if LC_ALL=C awk "BEGIN { exit !($value $3 $4) }"; then pass "$title"; else fail "$title"; fi
}

finish() {
  echo "$passed passed, $failed failed, $skipped not run."
  [ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
}
`;
