import { beforeAll, describe, expect, test } from "vitest";
import { MEGABYTE } from "@/lib/contracts/briefs";
import { adoptDefaultBranch, moveBranch } from "@/lib/git/branches";
import { repositoryOf } from "@/lib/git/repository";
import { getWholeBrief } from "@/lib/operations/parts/get-whole-brief";
import { aPerson, aProject, aProvider } from "@/test/accounts";
import { aDocx, heading, paragraph, SCREENSHOT } from "@/test/briefs/docx";
import { FENCE, PREAMBLE, section, SPECIFICATION } from "@/test/briefs/texts";
import { commitFiles } from "@/test/repositories";
import { call } from "@/test/web";

let owner;
beforeAll(async () => {
  owner = await aPerson();
  await aProvider(owner);
});

const upload = (bytes, query = "filename=spec.md&split=always", headers?) =>
  call(owner, "POST", `/orgs/${owner.orgId}/briefs?${query}`, bytes, headers);

async function asForm(bytes, filename) {
  const form = new FormData();
  form.set("file", new Blob([bytes]), filename);
  const encoded = new Response(form);
  return [Buffer.from(await encoded.arrayBuffer()), "", { "content-type": encoded.headers.get("content-type") }];
}

describe("an uploaded brief", () => {
  test("reads and splits the same however it was saved", async () => {
    const { text, parts, context, warnings } = (await upload(SPECIFICATION)).body;
    expect([text, context, warnings]).toEqual([SPECIFICATION, PREAMBLE, []]);
    expect(parts.map(({ title }) => title)).toEqual(["Sales", "Refunds", "Reports"]);
    expect(parts.map((part) => part.text).join("")).toBe(SPECIFICATION);
    expect(parts[0].text).toContain(FENCE);
    expect(parts[1].text).toMatch(/^Refunds\n---/);

    const onWindows = SPECIFICATION.replaceAll("\n", "\r\n");
    for (const bytes of [
      Buffer.from(`\uFEFF${SPECIFICATION}`),
      Buffer.from(onWindows),
      Buffer.from(`\uFEFF${onWindows}`, "utf16le"),
      Buffer.from(`\uFEFF${SPECIFICATION}`, "utf16le").swap16(),
      Buffer.from(SPECIFICATION.replaceAll("’", "\x92").replaceAll("€", "\x80"), "latin1"),
    ]) {
      expect((await upload(bytes)).body.parts).toEqual(parts);
    }
  });

  test("is split by the settings in the query", async () => {
    expect((await upload(SPECIFICATION, "")).body.parts).toHaveLength(1);
    expect((await upload(SPECIFICATION, "size=12000")).body.parts).toHaveLength(3);
    expect((await upload(SPECIFICATION, "split=sometimes")).body.error.message).toContain("split:");
  });

  test.each([
    ["blank", " \r\n\r\n", "", 400, "holds no text"],
    ["a picture", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"), "", 400, "is a picture"],
    ["not what its name says", "<html>Sign in</html>", "filename=spec.pdf", 400, "named .pdf"],
    ["more than 2 MB of text", "word ".repeat(600_000), "", 413, "at most 2 MB of text"],
    ["more than 10 MB", Buffer.alloc(10 * MEGABYTE + 1), "", 413, "at most 10 MB"],
  ])("that is %s is refused with the cause", async (_, bytes, query, status, cause) => {
    expect(await upload(bytes, query)).toMatchObject({
      status,
      body: { error: { message: expect.stringContaining(cause) } },
    });
  });

  test("arrives whole in a form just under 10 MB, and is refused at 11 MB or when the form is cut short", async () => {
    const word = (size) => aDocx([SCREENSHOT, paragraph("The last words.")], { picture: new Uint8Array(size) });
    const [form, ...rest] = await asForm(word(10 * MEGABYTE - 3000), "spec.docx");

    expect((await upload(form, ...rest)).body.text).toContain("The last words.");
    expect((await upload(form.subarray(0, MEGABYTE), ...rest)).body.error.message).toContain("cut short");
    expect(await upload(...(await asForm(word(11 * MEGABYTE), "spec.docx")))).toMatchObject({
      status: 413,
      body: { error: { message: "A brief's file may be at most 10 MB." } },
    });
  });
});

describe("starting a run", () => {
  let project;
  beforeAll(async () => {
    project = await aProject(owner);
    const repository = repositoryOf(owner.orgId, project.id);
    const commit = await commitFiles(repository, {
      "docs/spec.docx": aDocx([heading(1, "Till"), paragraph("Add up sales."), SCREENSHOT]),
      "docs/my notes.txt": Buffer.from("\uFEFFKeep it small.\r\n", "utf16le"),
      "docs/index.md": "Start at @docs/index.md, then:\n@docs/spec.docx\n",
      "logo.gif": "GIF89a",
    });
    await moveBranch(repository, "main", commit, null);
    await adoptDefaultBranch(repository, []);
  });

  const start = (request) => call(owner, "POST", `/projects/${project.id}/runs`, request);
  const runCount = async () => (await call(owner, "GET", `/projects/${project.id}/runs`)).body.runs.length;

  test("reads each @path from the repository, as the preview of it does", async () => {
    const brief = "@docs/spec.docx\r\n@docs/my notes.txt\r\n\r\nAsk @alice.";
    const preview = (await call(owner, "POST", `/projects/${project.id}/briefs`, { brief })).body;

    expect(preview.text).toMatch(/^# 1 Till\n\nAdd up sales.\n\n\[image not read\]\n\nKeep it small.\n+Ask @alice.$/);
    expect(preview.warnings).toEqual([expect.stringMatching(/^docs\/spec.docx: 1 image was not read/)]);
    expect((await start({ brief })).body).toMatchObject({ title: "1 Till", brief: preview.text });
  });

  test("adds a document that a sentence names, once, and reads nothing more when that text is sent again", async () => {
    const read = async (brief) => (await call(owner, "POST", `/projects/${project.id}/briefs`, { brief })).body;
    const { text, warnings } = await read(
      "Build what @docs/index.md says, and write @docs/new.md from @docs/index.md.",
    );

    expect(text.split("\n\n")).toEqual([
      "Build what `@docs/index.md` says, and write `@docs/new.md` from `@docs/index.md`.",
      "The text of `docs/index.md`:",
      "Start at `@docs/index.md`, then:\n`@docs/spec.docx`\n",
    ]);
    expect(warnings).toEqual(["The project's default branch has no file docs/new.md."]);
    expect(await read(text)).toEqual({ text, warnings: [] });
  });

  test("says in the chat what was not read, and which sections no part builds", async () => {
    const brief = `${section("Background", 100)}${section("A", 9000)}${section("B", 9000)}See @docs/spec.docx.`;
    const { id } = (await start({ brief, split: "always" })).body;

    expect((await call(owner, "GET", `/runs/${id}`)).body.messages).toMatchObject([
      { text: expect.stringMatching(/1 image was not read[^]*none builds: “Background”/) },
    ]);
  });

  test("takes 2 MB of text whole, even with every character escaped", async () => {
    const brief = `${PREAMBLE}${`## Раздел\n\n${"Касса считает итог. ".repeat(50)}\n\n`.repeat(1120)}The end.`;
    const escaped = JSON.stringify({ brief }).replace(/\P{ASCII}/gu, (one) => `\\u0${one.charCodeAt(0).toString(16)}`);
    const { status, body } = await start(escaped);

    expect(Buffer.byteLength(brief) / MEGABYTE).toBeCloseTo(1.95, 1);
    expect([status, body.title, body.manifest.origin]).toEqual([201, "Till", "split"]);
    expect((await getWholeBrief(owner, body.id)) === brief).toBe(true);
  });

  test("follows the cuts of a preview, as they were adjusted", async () => {
    const { text, cuts } = (await upload(`\n\n${SPECIFICATION}`)).body;
    const adjusted = cuts.with(1, { ...cuts[1], title: "Money" }).with(2, { ...cuts[2], role: "joined" });
    const { manifest } = (await start({ brief: text, split: { cuts: adjusted } })).body;

    expect(manifest.parts.map(({ title }) => title)).toEqual(["Money", "Reports"]);
  });

  test.each([
    ["a missing file", { brief: `${section("A", 5000)}@docs/other.md` }, 400, "has no file docs/other.md"],
    ["a path that leaves the repository", { brief: "@../docs/spec.docx" }, 400, "has no file"],
    ["a file that is no brief", { brief: "@logo.gif" }, 400, "logo.gif: This file is a picture"],
    ["more than 2 MB", { brief: "é".repeat(MEGABYTE + 1) }, 413, "at most 2 MB of text"],
    [
      "a cut inside code",
      { brief: FENCE + section("A", 20_000), split: { cuts: [1, 2].map((line) => ({ line, role: "part" })) } },
      400,
      "cannot be cut at line 2",
    ],
    [
      "both cuts and grouping",
      { brief: "Words", split: { group: true, cuts: [{ line: 1, role: "part" }] } },
      400,
      "not both",
    ],
  ])("with %s is refused, and nothing is stored", async (_, request, status, cause) => {
    const before = await runCount();

    expect(await start(request)).toMatchObject({
      status,
      body: { error: { message: expect.stringContaining(cause) } },
    });
    expect(await runCount()).toBe(before);
  });
});
