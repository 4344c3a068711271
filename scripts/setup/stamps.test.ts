import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { aFolder } from "@/test/setup/launcher";
import { runUnlessDone } from "./stamps";

async function aFinishedStep() {
  const folder = aFolder();
  const [source, output, stamp] = ["source", "output", "stamp"].map((name) => join(folder, name));
  mkdirSync(source);
  writeFileSync(join(source, "page.ts"), "one");
  const step = { inputs: [source], output, stamp, run: vi.fn(async () => writeFileSync(output, "")) };
  await runUnlessDone(step);
  return { step, write: (name, text) => writeFileSync(join(source, name), text) };
}

test("a step is skipped while its inputs have the same content, whatever happens to tests", async () => {
  const { step, write } = await aFinishedStep();
  write("page.ts", "one");
  write("page.test.ts", "new");

  await runUnlessDone(step);

  expect(step.run).toHaveBeenCalledTimes(1);
});

test("a step runs again when an input changes, and when its output has gone", async () => {
  const { step, write } = await aFinishedStep();

  write("page.ts", "two");
  await runUnlessDone(step);
  rmSync(step.output);
  await runUnlessDone(step);

  expect(step.run).toHaveBeenCalledTimes(3);
});

test("after a failed run the output is not trusted, even for the inputs that it was first made from", async () => {
  const { step, write } = await aFinishedStep();
  write("page.ts", "broken");
  step.run.mockRejectedValueOnce(new Error("Failed half-way"));
  await expect(runUnlessDone(step)).rejects.toThrow("Failed half-way");

  write("page.ts", "one");
  await runUnlessDone(step);

  expect(step.run).toHaveBeenCalledTimes(3);
});
