import type { CommitFiles } from "@/lib/checks/detection/ecosystem";

const MANIFEST = /^([^/]+\/){0,2}(package\.json|pyproject\.toml|requirements[\w-]*\.txt)$/;
const MAX_MANIFESTS = 30;
const DRIVES_A_BROWSER =
  /(?:^|["'])(@playwright\/test|(?:pytest-)?playwright(?:-core)?|puppeteer(?:-core)?|selenium(?:-webdriver)?|webdriverio|karma-chrome-launcher|@web\/test-runner)(?=["'=<>~[]|\s*$|\s+[=<>~])/m;

/** The first dependency that drives a browser. */
export async function detectBrowser({ paths, read }: CommitFiles): Promise<string | null> {
  for (const path of paths.filter((path) => MANIFEST.test(path)).slice(0, MAX_MANIFESTS)) {
    const dependency = DRIVES_A_BROWSER.exec((await read(path)) ?? "")?.[1];
    if (dependency) return dependency;
  }
  return null;
}
