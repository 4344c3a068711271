import { buffer } from "node:stream/consumers";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readBlob } from "@/lib/git/objects";
import { aSession, mustRun } from "@/test/sessions";
import { keepFailureFiles } from "./failure-files";

const PNG = Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1");
const SECRET = "made-up-secret";
const FILES = {
  "shot.png": PNG,
  "sample.zip": Buffer.from(zipSync({ "0.network": strToU8(`sent ${SECRET}`) })),
  "test-results/old.png": PNG,
};

async function keptAfter(script) {
  const { session, repository } = await aSession(FILES, { secrets: [SECRET] });
  const since = Date.now();
  await mustRun(session, script);
  return { ...(await keepFailureFiles({ repository, lease: { runId: "run" } }, session, since)), repository };
}

test("only what a browser test has just written is kept, and a trace loses the project's secrets", async () => {
  const { screenshots, traces, repository } = await keptAfter(
    `mkdir -p test-results/{login,broken} dist
     cp shot.png test-results/login/test-failed-1.png; cp sample.zip test-results/login/trace.zip
     cp shot.png dist/logo.png; ln -s ../shot.png test-results/link.png
     echo '<script>' | tee test-results/page.png > test-results/broken/trace.zip`,
  );

  expect([screenshots, traces]).toMatchObject([[{ name: "login/test-failed-1.png" }], [{ name: "login/trace.zip" }]]);
  expect(await buffer(readBlob(repository, screenshots[0].blob))).toEqual(PNG);
  expect(strFromU8(unzipSync(await buffer(readBlob(repository, traces[0].blob)))["0.network"])).toBe("sent [redacted]");
});

test("screenshots and traces are bounded in number and in size", async () => {
  const { screenshots, traces } = await keptAfter(
    `for n in {10..24}; do mkdir test-results/$n; cp shot.png test-results/$n/; cp sample.zip test-results/$n/trace.zip; done
     truncate -s 6M test-results/10/shot.png; truncate -s 30M test-results/10/trace.zip`,
  );

  expect([screenshots.length, traces.length]).toEqual([10, 3]);
  expect([screenshots[0].name, traces[0].name]).toEqual(["11/shot.png", "11/trace.zip"]);
});
