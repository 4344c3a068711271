import { isTestPath } from "@/lib/core/checks/test-paths";

/** `go build` and `make` leave their programs among the sources, under any name. One among tests may be a fixture. */
export function markedForFilter(path: string): string {
  return `${isTestPath(path) ? "fixture" : "source"}:${path}`;
}

/** Prints the marked paths on stdin, but for those that a compiler or a linker wrote. */
export const WITHOUT_COMPILED = `
while IFS= read -rd '' marked; do
  path=\${marked#*:} start=
  if [[ $marked == source:* && -f $path && ! -L $path ]]; then IFS= read -rd '' -n 4 start < "./$path" || true; fi
  [[ $start == $'\\x7fELF' ]] || printf '%s\\0' "$path"
done`;
