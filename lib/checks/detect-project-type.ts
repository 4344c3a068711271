/** The first type with a match wins. Many projects keep a package.json only for their tools, so it comes last. */
const MANIFESTS: [type: string, manifest: RegExp][] = [
  ["rust", /^Cargo\.toml$/],
  ["go", /^go\.mod$/],
  ["python", /^(pyproject\.toml|setup\.py|Pipfile|requirements\.txt)$/],
  ["java", /^(pom\.xml|build\.gradle(\.kts)?)$/],
  ["ruby", /^Gemfile$/],
  ["php", /^composer\.json$/],
  ["dotnet", /\.(sln|csproj)$/],
  ["node", /^package\.json$/],
];

/** Goes by the manifest nearest to the root. */
export function detectProjectType(paths: string[]): string {
  if (paths.length === 0) return "empty";
  const matches = MANIFESTS.flatMap(([type, manifest]) =>
    paths
      .map((path) => path.split("/"))
      .filter((parts) => manifest.test(parts.at(-1) ?? ""))
      .map((parts) => ({ type, depth: parts.length })),
  );
  return matches.toSorted((a, b) => a.depth - b.depth)[0]?.type ?? "other";
}
