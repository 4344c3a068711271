import { expect, test } from "vitest";
import { aSession, mustRun } from "@/test/sessions";

test("a compiled program is left out of a candidate, unless it is a test's fixture", async () => {
  const { session, commit } = await aSession({ "go.mod": "module calc\n" });
  await mustRun(session, "mkdir testdata; tee calc testdata/sample < /bin/true > /dev/null; touch empty; echo ELF > a");

  expect(await session.captureWorkspace({ parent: commit, message: "Do the task" })).toMatchObject({
    files: ["a", "empty", "testdata/sample"],
    leftOut: ["calc"],
  });
});
