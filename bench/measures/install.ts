import { text } from "node:stream/consumers";
import { PNPM } from "@/lib/checks/detection/package-managers";
import { cacheOf } from "@/lib/environments/cache-folder";
import { copyInstall, type InstallCache } from "@/lib/environments/cached-install";
import { runInstallStep } from "@/lib/environments/install-step";
import { splitInstall } from "@/lib/environments/installers";
import type { InstallFile } from "@/lib/environments/installers/split-install";
import type { Measure } from "../measure";
import { type InCheckout, withOwnSessions } from "../support/own-sessions";
import { median, rounded, sample } from "../support/statistics";

const LATER_SESSIONS = 5;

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

export const install: Measure = {
  name: "install",
  title: "A later session is ready ÷ a project's first",
  method:
    "A pnpm workspace of three packages, from before the checkout until the install scripts have run. The first session " +
    `also fetches pnpm and fills the cache. The median of ${LATER_SESSIONS} later ones. It needs the npm registry.`,
  unit: "×",
  target: { atMost: 0.2 },
  take: () =>
    withOwnSessions(async (inCheckout) => {
      const lockfile = await lock(inCheckout);
      const files = [...WORKSPACE, { path: "pnpm-lock.yaml", content: lockfile }];
      const first = await secondsUntilReady(inCheckout, files);
      const later = median(await sample(LATER_SESSIONS, () => secondsUntilReady(inCheckout, files)));
      const packages = lockfile.match(/resolution:/g)?.length;
      return {
        value: later / first,
        detail: `With ${packages} packages, the first took ${rounded(first)} s and later ones ${rounded(later)} s.`,
      };
    }),
};

/** In a session of its own, which leaves nothing for those that are timed. */
function lock(inCheckout: InCheckout): Promise<string> {
  return inCheckout(WORKSPACE, async (session) => {
    await runInstallStep(session, "", "pnpm install --lockfile-only");
    return text((await session.start({ command: "cat", args: ["pnpm-lock.yaml"] })).stdout);
  });
}

/** From before the checkout until the install scripts have run. */
async function secondsUntilReady(inCheckout: InCheckout, files: InstallFile[]): Promise<number> {
  const startedAt = performance.now();
  const read = (path: string) => Promise.resolve(files.find((file) => file.path === path)?.content ?? null);
  const install = await splitInstall({ command: PNPM.locked }, { paths: files.map(({ path }) => path), read }, []);
  if (!install) throw new Error("The workspace's install cannot be cached.");
  return inCheckout(files, async (session) => {
    const source: InstallCache = {
      cache: cacheOf("bench", "workspace"),
      environment: session.environment.key,
      signal: new AbortController().signal,
      withOnly: inCheckout,
    };
    await copyInstall(source, install, session);
    await runInstallStep(session, "", install.scripts);
    const seconds = (performance.now() - startedAt) / 1000;
    await runInstallStep(session, "packages/web", "pnpm exec vite --version && node -e 'require(\"react\")'");
    return seconds;
  });
}
