import type { ExecutorAnswer } from "@/lib/contracts/answers/executor";
import type { SessionStart } from "../sessions";
import { answer, create, narrating, read, shell, type Step } from "../steps";
import { checkCommand } from "./criteria";
import { API_FILES, REPAIRED_FILES } from "./files/api";
import { PAGE_FILES } from "./files/page";
import { SCAFFOLD_FILES } from "./files/scaffold";

const done = (summary: string): Step => answer({ status: "done", summary } satisfies ExecutorAnswer);

function creating<Path extends string>(
  files: Record<Path, string>,
  notes: Partial<Record<NoInfer<Path>, string>>,
): Step[] {
  return (Object.keys(files) as Path[]).map((path) => ({ ...create(path, files[path]), narration: notes[path] }));
}

const SCAFFOLD = [
  narrating("I will look at what is here before adding anything.", shell("ls -A . /checks && node --version")),
  ...creating(SCAFFOLD_FILES, {
    "package.json": "The repository is empty. Node's own server and test runner cover all that we need.",
    "src/http.js": "One small router, so that every error leaves as JSON from the same place.",
    "support/serve.js": "Tests get a real server on a free port.",
  }),
  narrating("Now the tests.", shell("npm test")),
  done("Set up the package, a router with JSON errors, the entry point and a first test."),
];

const API = [
  narrating("First I will see how routes are wired in.", read("src/app.js")),
  ...creating(API_FILES, {
    "src/address.js": "Node's URL parser can tell an address from other text.",
    "src/links.js": "Codes are random, so that nobody can list other people's links by counting.",
    "test/api.test.js": "One test for the round trip, and one for bad input.",
  }),
  shell("npm test"),
  done("Added the API and the redirect. Bad addresses are refused, and every test passes."),
];

const REPAIR = [
  narrating(
    "C3 failed although my own tests passed. I will reproduce that first.",
    shell(checkCommand("web-pages-only.mjs")),
  ),
  ...Object.keys(REPAIRED_FILES).map(read),
  ...creating(REPAIRED_FILES, {
    "src/address.js": "There it is: `javascript:alert(1)` is a valid URL, so it got through. Only http and https may.",
    "test/api.test.js": "My tests missed this, so they get the case too.",
  }),
  narrating("Now the tests, and the check that failed.", shell(`npm test && ${checkCommand("web-pages-only.mjs")}`)),
  done("Only http and https addresses are accepted now. Added a test for other protocols."),
];

const PAGE = [
  narrating("The page must share its links with the API.", read("src/app.js")),
  ...creating(PAGE_FILES, {
    "src/page.html": "A plain form is enough, and works without scripts.",
    "src/page.js": "Whatever goes back into the page is escaped.",
  }),
  shell(`npm test && ${checkCommand("page.mjs")}`),
  done("Added the page, its tests and the README."),
];

export function executorSteps({ task, prompt }: SessionStart): Step[] {
  if (task === "T1") return SCAFFOLD;
  if (task === "T2") return prompt.includes("<earlier-attempts>") ? REPAIR : API;
  if (task === "T3") return PAGE;
  const summary = "The demo's replies are scripted, and the script has nothing for this task.";
  return [answer({ status: "blocked", blocker: "question", summary } satisfies ExecutorAnswer)];
}
