import { readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { scratchFolder } from "@/test/loopback";
import { readEntry, writeEntry } from "./cache-folder";

const aCache = () => ({ folder: scratchFolder(), maxBytes: 10, maxEntries: 5 });
const age = ({ folder }, name, hours) => utimesSync(join(folder, name), 0, Date.now() / 1000 - hours * 3600);

async function* bytes(content, error?) {
  yield Buffer.from(content);
  if (error) throw error;
}

test("an entry that breaks off or is too large leaves the old one, and no trace", async () => {
  const cache = aCache();
  await writeEntry(cache, "a", bytes("old"));

  await expect(writeEntry(cache, "a", bytes("new", new Error("Cut.")))).rejects.toThrow("Cut.");
  await expect(writeEntry(cache, "a", bytes("too large"))).rejects.toThrow("at most");
  expect([readdirSync(cache.folder), await text(await readEntry(cache, "a"))]).toEqual([["a"], "old"]);
});

test("a full cache drops what was used longest ago, and what a crash left", async () => {
  const cache = aCache();
  for (const [name, hours] of Object.entries({ used: 5, unused: 4 })) {
    await writeEntry(cache, name, bytes("1234"));
    age(cache, name, hours);
  }
  for (const name of ["crashed.partial", "growing.partial"]) writeFileSync(join(cache.folder, name), "1");
  age(cache, "crashed.partial", 2);

  await text(await readEntry(cache, "used"));
  await writeEntry(cache, "new", bytes("1234"));
  expect(readdirSync(cache.folder).sort()).toEqual(["growing.partial", "new", "used"]);
});
