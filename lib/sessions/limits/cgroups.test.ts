import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "@/test/loopback";
import { makeCgroups } from "./cgroups";

test.each([
  { version: 1, file: "cpu.shares", usual: 1024 },
  { version: 2, file: "cpu.weight", usual: 100 },
])("sessions divide one weight on the cores among them, in version $version", async ({ version, file, usual }) => {
  const folder = scratchFolder();
  function open() {
    const cgroups = makeCgroups({ useCgroups: true }, [{ folder, version, controllers: ["cpu"] }]);
    cgroups.lowerPriority();
    return cgroups;
  }
  const first = open();
  const [name] = readdirSync(folder);
  const weight = () => Number(readFileSync(join(folder, name, file), "utf8"));
  expect(weight()).toBe(usual);

  const others = Array.from({ length: 4 * Math.ceil(availableParallelism() / 2) - 1 }, open);
  expect(weight()).toBe(usual / 4);

  await Promise.all(others.map((other) => other.remove()));
  expect([weight(), first.struck()]).toEqual([usual, null]);
  await first.remove();
});
