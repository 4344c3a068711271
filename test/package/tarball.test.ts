import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commandBundle } from "@/scripts/support/bundle.js";
import { findChromium } from "@/scripts/support/programs";
import { SERVER_COMMANDS } from "@/scripts/support/server-commands";
import { JAPANESE, JAPANESE_PDF } from "../briefs/pdf";
import { aFolder } from "../setup/launcher";
import { installInProject, runIn, serveTheDemo } from "./installed";

const NEED_OPTIONAL_PACKAGES = ["Claude Code", "Codex", "Password hashing", "The PDF reader"];

async function doctor({ proofline }) {
  const { stdout, exitCode } = await proofline("doctor", "--json");
  const { findings } = JSON.parse(stdout);
  return { exitCode, findings, failed: findings.filter(({ status }) => status === "failed") };
}

/** A package that only this checkout has would fail in just the command that imports it. */
function expectWholeCommands(installed) {
  const { dependencies } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
  for (const { file } of SERVER_COMMANDS) {
    const code = readFileSync(join(installed, commandBundle(file)), "utf8");
    const imported = [...code.matchAll(/^import .*?"((?:@[^/"]+\/)?[^/"]+)[^"]*";$/gm)].map(([, name]) => name);
    expect(
      imported.filter((name) => !isBuiltin(name) && !dependencies[name]),
      file,
    ).toEqual([]);
  }
}

test("installed from the tarball without scripts or optional packages, it names the command that mends it, and then runs the demo", async () => {
  const packed = aFolder();
  await runIn(process.cwd(), "npm", "pack", "--pack-destination", packed);
  const shell = await installInProject(join(packed, readdirSync(packed)[0]), "--omit=optional", "--ignore-scripts");
  const installed = join(shell.project, "node_modules/proofline");
  expectWholeCommands(installed);
  expect(statSync(join(installed, "lib/phases/crew/inside/proofline-signal")).mode & 0o111).toBe(0o111);
  expect(existsSync(join(installed, "workers"))).toBe(false);

  const before = await doctor(shell);
  const [{ fix }] = before.failed;
  expect([before.exitCode, before.failed.map(({ name }) => name)]).toEqual([1, NEED_OPTIONAL_PACKAGES]);
  expect(await shell.proofline("serve")).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(fix) });

  await runIn(shell.cwd, "sh", "-c", fix);
  const { screenshots } = await serveTheDemo(shell, async (api, orgId) => {
    const { text } = await api.previewBrief(orgId, new Blob([JAPANESE_PDF]), { filename: "brief.pdf" });
    expect(text).toContain(JAPANESE[0]);
  });
  expect(screenshots.length > 0).toBe(Boolean(findChromium()));

  writeFileSync(join(shell.project, "node_modules/@google/gemini-cli/bundle/gemini.js"), "cut (short");
  const after = await doctor(shell);
  expect(after.failed).toMatchObject([{ name: "Gemini CLI", fix: expect.stringMatching(/^rm -r .*gemini-cli/) }]);
  expect(after.findings.find(({ name }) => name === "Codex").detail).toMatch(/^\d+\.\d+\.\d+$/);
});
