import { isTestPath } from "@/lib/core/checks/test-paths";

/** Of the files named on stdin, prints those that a compiler or a linker wrote. */
export const LIST_COMPILED = String.raw`LC_ALL=C
while IFS= read -rd '' path; do
  if [[ -f $path && ! -L $path ]] && IFS= read -rd '' -n 4 start < "./$path" && [[ $start == $'\x7fELF' ]]; then
    printf '%s\0' "$path"
  fi
done`;

/** `go build` and `make` leave their programs among the sources, under any name. One among tests may be a fixture. */
export function withoutCompiled(added: string[], compiled: string[]): string[] {
  const output = new Set(compiled.filter((path) => !isTestPath(path)));
  return added.filter((path) => !output.has(path));
}
