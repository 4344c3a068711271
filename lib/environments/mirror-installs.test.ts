import { expect, test } from "vitest";
import { REGISTRIES_ONLY } from "@/lib/sessions/egress/network";
import { anNpmRegistry } from "@/test/npm-registry";
import { aSession, mustRun } from "@/test/sessions";
import { withoutMirrors } from "./mirror-addresses";

test.each([
  ["pnpm", "pnpm-lock.yaml", "--config.lockfile-include-tarball-url=true"],
  ["yarn", "yarn.lock", ""],
  ["bun", "bun.lock", ""],
])("what %s locks behind a mirror installs from the standard registry", async (tool, lockfile, flag) => {
  const [mirror, standard] = [await anNpmRegistry({ one: {} }), await anNpmRegistry({ one: {} })];
  const manifest = { "package.json": JSON.stringify({ dependencies: { one: "1.0.0" } }) };
  async function installFrom({ url, host }, files, options) {
    const { session } = await aSession(files, { network: { ...REGISTRIES_ONLY, hosts: [host] } });
    // The tool itself is fetched first, from the operator's registry.
    const install = `${tool} --version && npm_config_registry=${url} YARN_REGISTRY=${url} ${tool} install ${options}`;
    return mustRun(session, `{ ${install}; } >&2 && cat ${lockfile}`);
  }

  const written = await installFrom(mirror, manifest, flag);
  expect(written).toContain(mirror.host);
  const mirrors = { npm: { mirror: mirror.url, standard: standard.url }, pip: [] };
  const delivered = withoutMirrors(lockfile, written, "", mirrors);
  expect(delivered).not.toContain(mirror.host);

  await installFrom(standard, { ...manifest, [lockfile]: delivered }, "--frozen-lockfile");
  expect([mirror.downloads(), standard.downloads()]).toEqual([1, 1]);
});
