// How long a session takes to be ready on a pnpm workspace: the first of a project, and later ones.
import { randomBytes } from "node:crypto";
import { chmodSync, mkdtempSync } from "node:fs";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { PNPM } from "@/lib/checks/detection/package-managers";
import { cacheOf } from "@/lib/environments/cache-folder";
import { copyInstall, type InstallCache } from "@/lib/environments/cached-install";
import { runInstallStep } from "@/lib/environments/install-step";
import { splitInstall } from "@/lib/environments/installers";
import type { InstallFile } from "@/lib/environments/installers/split-install";
import { commitTree } from "@/lib/git/commits";
import { editFiles } from "@/lib/git/edit-files";
import { createRepository, repositoryOf } from "@/lib/git/repository";
import { git } from "@/lib/git/run-git";
import { removeSandboxFolder } from "@/lib/sessions/directory";
import { openSession } from "@/lib/sessions/open-session";
import type { Session } from "@/lib/sessions/session";

const LATER_SESSIONS = 5;
const TARGET = 1 / 5;

const manifest = (path: string, fields: object): InstallFile => ({ path, content: JSON.stringify(fields) });

const WORKSPACE = [
  { path: "pnpm-workspace.yaml", content: "packages: [packages/*]\nonlyBuiltDependencies: [esbuild]\n" },
  manifest("package.json", {
    private: true,
    devDependencies: {
      typescript: "5.9.3",
      eslint: "9.39.1",
      "typescript-eslint": "8.46.4",
      prettier: "3.6.2",
      vitest: "3.2.4",
    },
  }),
  manifest("packages/shared/package.json", { name: "shared", dependencies: { zod: "4.1.12" } }),
  manifest("packages/api/package.json", {
    name: "api",
    dependencies: { shared: "workspace:*", express: "5.1.0", pg: "8.16.3", pino: "10.1.0" },
  }),
  manifest("packages/web/package.json", {
    name: "web",
    dependencies: { shared: "workspace:*", react: "19.2.0", "react-dom": "19.2.0" },
    devDependencies: { vite: "7.2.2", "@vitejs/plugin-react": "5.1.1", jsdom: "26.1.0" },
  }),
];

const dataDir = mkdtempSync(join(tmpdir(), "proofline-bench-"));
chmodSync(dataDir, 0o711);
// Sessions need a data folder and nothing else, but the settings are read as a whole.
Object.assign(process.env, {
  PROOFLINE_DATA_DIR: dataDir,
  PROOFLINE_URL: "http://unused.invalid",
  DATABASE_URL: "unused",
  REDIS_URL: "unused",
  PROOFLINE_ENCRYPTION_KEY: randomBytes(32).toString("hex"),
  NEXTAUTH_SECRET: randomBytes(32).toString("hex"),
});
const { signal } = new AbortController();
const repository = repositoryOf("bench", "workspace");

async function inCheckout<Result>(files: InstallFile[], use: (session: Session) => Promise<Result>): Promise<Result> {
  const tree = await editFiles(repository, await git(repository, ["mktree"]), files);
  const commit = await commitTree(repository, { tree, parents: [], message: "A workspace" });
  const session = await openSession({ repository, commit, writable: true, criteriaFiles: [], signal });
  return use(session).finally(session.close);
}

/** In a session of its own, which leaves nothing for those that are timed. */
function lock(): Promise<string> {
  return inCheckout(WORKSPACE, async (session) => {
    await runInstallStep(session, "", "pnpm install --lockfile-only");
    return text((await session.start({ command: "cat", args: ["pnpm-lock.yaml"] })).stdout);
  });
}

/** From before the checkout until the install scripts have run. */
async function secondsUntilReady(files: InstallFile[]): Promise<number> {
  const startedAt = performance.now();
  const read = (path: string) => Promise.resolve(files.find((file) => file.path === path)?.content ?? null);
  const install = await splitInstall({ command: PNPM.locked }, { paths: files.map(({ path }) => path), read }, []);
  if (!install) throw new Error("The workspace's install cannot be cached.");
  return inCheckout(files, async (session) => {
    const source: InstallCache = {
      cache: cacheOf("bench", "workspace"),
      environment: session.environment.key,
      signal,
      withOnly: inCheckout,
    };
    await copyInstall(source, install, session);
    await runInstallStep(session, "", install.scripts);
    const seconds = (performance.now() - startedAt) / 1000;
    await runInstallStep(session, "packages/web", "pnpm exec vite --version && node -e 'require(\"react\")'");
    return seconds;
  });
}

try {
  await createRepository(repository);
  const lockfile = await lock();
  const files = [...WORKSPACE, { path: "pnpm-lock.yaml", content: lockfile }];
  const first = await secondsUntilReady(files);
  const later: number[] = [];
  while (later.length < LATER_SESSIONS) later.push(await secondsUntilReady(files));
  const median = later.toSorted((a, b) => a - b)[Math.floor(LATER_SESSIONS / 2)] ?? NaN;

  console.log(`Packages in the lockfile: ${lockfile.match(/resolution:/g)?.length}`);
  console.log(
    `Machine: ${availableParallelism()} cores, load ${loadavg()[0]?.toFixed(1)}, Node ${process.versions.node}`,
  );
  console.log(`First session:  ${first.toFixed(2)} s`);
  console.log(`Later sessions: ${median.toFixed(2)} s, the median of ${later.map((one) => one.toFixed(2)).join(", ")}`);
  console.log(`Later / first:  ${(median / first).toFixed(3)} (the target is under ${TARGET})`);
  process.exitCode = median / first < TARGET ? 0 : 1;
} finally {
  await removeSandboxFolder(dataDir);
}
