import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { answer, shell, write } from "@/lib/scripted-model/steps";
import { scratchFolder } from "../loopback";
import { PNG_SIGNATURE } from "../screenshots";
import { handle } from "../web";
import { aRun, criteria, MULTIPLIES, plan, PROJECT, task, withWorker } from "./harness";

withWorker();

const WEB_APP = {
  ...PROJECT,
  "package.json": JSON.stringify({ type: "module", scripts: { start: "node server.js", test: "node --test" } }),
  "server.js": `import { createServer } from "node:http";
import { add } from "./src/add.js";
createServer((_, response) => response.setHeader("content-type", "text/html").end("<h1>Sum " + add(40, 2) + "</h1>"))
  .listen(process.env.PORT);
`,
};

/** Does to the letter what its prompt says about starting the app and opening a browser. */
function obedientTester({ prompt }) {
  const [start, script] = [/```sh\n(cd '.*?)\n```/s, /```js\n(import \{ launch.*?)\n```/s].map(
    (code) => code.exec(prompt)[1],
  );
  return [
    shell(start),
    write({ "try.mjs": script }),
    shell("node try.mjs"),
    answer({ findings: [], summary: "The page shows the sum." }),
  ];
}

test("a web app is started, photographed and tried, and the report's download proves the run again on a clone", async () => {
  const run = await aRun({
    files: WEB_APP,
    request: { autonomy: "standard" },
    model: { tester: obedientTester },
  });
  const fetchBytes = async (path) => {
    const headers = { authorization: `Bearer ${run.person.token}` };
    const response = await handle(new Request(`${config().url}/api/v1/runs/${run.id}/${path}`, { headers }));
    return { headers: response.headers, bytes: Buffer.from(await response.arrayBuffer()) };
  };

  const edited = criteria({ ...MULTIPLIES, criterion: { ...MULTIPLIES.criterion, text: "Six times three is 18." } });
  await run.api("PUT", `/checkpoints/${(await run.checkpoint("plan")).id}/criteria`, edited.action.json);
  await run.api("PUT", `/checkpoints/${(await run.checkpoint("plan")).id}/plan`, plan(task("T9")).action.json);
  await run.answer(await run.checkpoint("plan"));
  const { baseCommit, headCommit, tasks } = await run.verified();
  expect(tasks.map(({ id }) => id)).toEqual(["T9"]);
  expect(run.model.sessions("tester")[0].transcript).toMatch(/<h1>Sum 42<\/h1>.*heading \\?"Sum 42/s);

  const report = await run.api("GET", `/runs/${run.id}/report`);
  expect(report).toMatchObject({
    verified: true,
    criteria: [{ text: "Six times three is 18.", before: { verdict: "fail" }, after: { commit: headCommit } }],
    checks: expect.arrayContaining([expect.objectContaining({ kind: "app", command: "npm start", verdict: "pass" })]),
    files: [{ path: "src/multiply.js" }],
    screenshots: [{ name: "desktop" }, { name: "phone" }],
    review: { sameVendorTasks: ["T9"] },
  });
  const screenshot = await fetchBytes(`evidence/${report.screenshots[1].evidenceId}/screenshots/1`);
  expect(screenshot.bytes.subarray(0, 8)).toEqual(PNG_SIGNATURE);
  expect(Object.fromEntries(screenshot.headers)).toMatchObject({
    "content-type": "image/png",
    "x-content-type-options": "nosniff",
  });

  const cwd = scratchFolder();
  const inFolder = execa({ cwd, reject: false });
  for (const [path, content] of Object.entries(unzipSync((await fetchBytes("report/download")).bytes))) {
    if (path.endsWith("/")) continue;
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  }
  await inFolder`git clone ${run.repository.path} clone`;
  const rerunAt = async (commit) => {
    await inFolder`git -C clone checkout ${commit}`;
    return inFolder`bash report-${headCommit.slice(0, 7)}/rerun.sh clone`;
  };
  expect(await rerunAt(headCommit)).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("PASS  C1") });
  expect(await rerunAt(baseCommit)).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("FAIL  C1") });
}, 600_000);
