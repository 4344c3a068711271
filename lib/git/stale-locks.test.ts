import { existsSync, mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { aRepository } from "@/test/repositories";
import { removeStaleLocks } from "./stale-locks";

test("only locks that no living git would still hold are removed", async () => {
  const repository = await aRepository();
  mkdirSync(join(repository.path, "refs/heads/deep"));
  const ages = { "refs/heads/deep/old.lock": 60, "HEAD.lock": 60, "refs/heads/new.lock": -60, "packed-refs.lock": 60 };
  for (const [name, seconds] of Object.entries(ages)) {
    const time = new Date(Date.now() - seconds * 1000);
    writeFileSync(join(repository.path, name), "");
    utimesSync(join(repository.path, name), time, time);
  }

  await removeStaleLocks(repository);

  expect(Object.keys(ages).filter((name) => existsSync(join(repository.path, name)))).toEqual([
    "refs/heads/new.lock",
    "packed-refs.lock",
  ]);
});
