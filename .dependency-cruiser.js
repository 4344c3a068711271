const lib = (...folders) => folders.map((folder) => `^lib/${folder}/`);

/** Top to bottom. A layer may import from those below it, and never from one above. */
const LAYERS = {
  scripts: ["^scripts/"],
  entries: ["^app/", "^workers/", ...lib("cli")],
  "use-cases": lib("operations", "phases"),
  engine: lib("engine"),
  adapters: lib("sessions", "agents", "briefs", "checks", "environments", "git", "integrations", "scripted-model"),
  platform: lib("platform"),
  rules: lib("prompts", "core"),
  contracts: lib("contracts"),
};

const forbid = (name, from, to) => ({ name, severity: "error", from, to });

const downwardOnly = Object.entries(LAYERS)
  .map(([name, path], depth) => ({ name, path, above: Object.values(LAYERS).slice(0, depth).flat() }))
  .filter(({ above }) => above.length > 0)
  .map(({ name, path, above }) => forbid(`${name}-import-downward`, { path }, { path: above }));

const config = {
  forbidden: [
    ...downwardOnly,
    forbid("no-cycles", {}, { circular: true }),
    forbid("every-import-resolves", {}, { couldNotResolve: true }),
    forbid("product-needs-no-test-code", {}, { path: "^(test|e2e)/" }),
    forbid(
      "app-never-loads-a-sandbox",
      { path: ["^app/", ...lib("operations")] },
      { path: ["^workers/", ...lib("phases", "sessions")], reachable: true },
    ),
    forbid(
      "worker-never-loads-the-app",
      { path: ["^workers/", ...lib("phases")] },
      { path: ["^app/", ...lib("operations")] },
    ),
    forbid(
      "only-phases-import-sessions",
      { path: "^lib/", pathNot: lib("phases", "sessions") },
      { path: lib("sessions") },
    ),
    forbid(
      "client-imports-only-contracts",
      { path: lib("client") },
      { pathNot: [...lib("client", "contracts"), "^node_modules/"] },
    ),
    forbid(
      "cli-goes-through-the-api",
      { path: lib("cli") },
      { path: lib("operations", "phases", "engine", "platform") },
    ),
    forbid("rules-do-no-io", { path: lib("core", "prompts", "contracts") }, { dependencyTypes: ["core"] }),
  ],
  options: {
    exclude: "\\.test\\.tsx?$",
    doNotFollow: ["node_modules", "^lib/platform/database/generated/"],
    tsConfig: { fileName: "tsconfig.json" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "require", "node", "default"] },
  },
};

export default config;
