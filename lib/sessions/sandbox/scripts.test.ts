import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { pathWith } from "@/test/setup/launcher";
import { findProcess } from "./processes";
import { LIFELINE_FD, outerScript, USUAL_BOUNDS } from "./scripts";

test("a worker's death ends what a half-started bubblewrap has left waiting", async () => {
  // The real one is in this state for under a millisecond: gone itself, with a child that waits for its word.
  const PATH = pathWith({ bwrap: "sleep 600 & echo $! >&2" });
  const stdio = Array(LIFELINE_FD + 1).fill("pipe");
  const outer = spawn("bash", ["--norc", "-c", outerScript(USUAL_BOUNDS)], { env: { PATH }, detached: true, stdio });
  const [[waiting]] = await Promise.all([once(outer.stderr, "data"), once(outer, "exit")]);
  expect(findProcess(Number(waiting))).toBeDefined();

  outer.stdio[LIFELINE_FD].destroy();
  await expect.poll(() => findProcess(Number(waiting)), { timeout: 30_000 }).toBeUndefined();
});
