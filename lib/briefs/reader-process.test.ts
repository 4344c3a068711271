import { deflateSync } from "node:zlib";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { MEGABYTE } from "@/lib/contracts/briefs";
import { aPdf, JAPANESE, JAPANESE_PDF, stream } from "@/test/briefs/pdf";
import { runReader } from "./reader-process";
import { turns } from "./turns";

const read = (bytes, limits?) => runReader({ name: "read", input: { bytes: Buffer.from(bytes) } }, limits);
const tooMuch = { code: "too_large", message: expect.stringContaining("Reading this brief takes more than") };

test("the reader's process finds the character maps, within the limits that stop the files below", async () => {
  expect((await read(JAPANESE_PDF, { cpuSeconds: 30, megabytes: 400 })).text).toContain(JAPANESE[1]);
});

test("a PDF that never ends is stopped", async () => {
  // Each of twelve forms draws the next one ten times.
  const objects = Array.from({ length: 12 }, (_, index) =>
    stream(index < 11 ? `/F${index + 1} Do `.repeat(10) : "BT /Latin 9 Tf (x) Tj ET", "/Subtype /Form /BBox [0 0 9 9]"),
  );
  const resources = `/XObject << ${objects.map((_, index) => `/F${index} ${index + 3} 0 R`).join(" ")} >>`;

  await expect(
    read(aPdf(["/F0 Do"], { objects, resources }), { cpuSeconds: 2, megabytes: 1024 }),
  ).rejects.toMatchObject(tooMuch);
});

test("a PDF that inflates past the memory allowed is refused", async () => {
  const twice = deflateSync(deflateSync(Buffer.alloc(400 * MEGABYTE, " "), { level: 1 })).toString("latin1");
  const bomb = aPdf([twice], { filter: "/Filter [/FlateDecode /FlateDecode]" });

  await expect(read(bomb, { cpuSeconds: 30, megabytes: 400 })).rejects.toMatchObject(tooMuch);
});

test("a zip bomb is refused, whether it declares its size or lies about it", async () => {
  const bomb = Buffer.from(zipSync({ "word/document.xml": Buffer.alloc(50 * MEGABYTE, "<a>") }, { level: 1 }));
  await expect(read(bomb)).rejects.toThrow("more than 48 MB");

  bomb.writeUInt32LE(1000, bomb.lastIndexOf("PK\x01\x02") + 24);
  await expect(read(bomb)).rejects.toThrow("damaged");
});

test("an organisation's slow files wait for each other, leave room for others, and are bounded in number", async () => {
  const takeTurn = turns({ atOnce: 2, perOwner: 2, inAll: 10 });
  const begun = [];
  let finish;
  const slow = new Promise((resolve) => (finish = resolve));
  const both = ["first", "second"].map((name) => takeTurn("slow", () => (begun.push(name), slow)));

  await expect(takeTurn("slow", async () => "third")).rejects.toMatchObject({ code: "rate_limited" });
  expect(await takeTurn("other", async () => [...begun])).toEqual(["first"]);
  finish("done");
  expect(await Promise.all(both)).toEqual(["done", "done"]);
});
