import { expect, test } from "vitest";
import { pipelineSchema } from "@/lib/contracts/pipelines";
import { PRESETS } from "./presets";
import { readPipeline, writePipeline } from "./source";

const SOURCE = `name: own
roles:
  - id: build
    prompt: Build it.
    changes_files: true
  - id: review
    prompt: Review it.
    depends_on:
      - build
`;
const problemsOf = (source) => readPipeline(source).problems?.map(({ line, message }) => `${line} ${message}`);

test("a pipeline reads the same as YAML and as JSON, with its defaults filled in", () => {
  const { pipeline } = readPipeline(SOURCE);

  expect(pipeline.roles[1]).toMatchObject({ depends_on: ["build"], instances: 1, retries: 1, changes_files: false });
  expect(readPipeline(JSON.stringify(pipeline, null, "\t"))).toEqual({ pipeline });
  expect(readPipeline(`\uFEFF${SOURCE.replaceAll("\n", "\r\n")}`)).toEqual({ pipeline });
});

test.each(PRESETS)("the preset $name is valid, and reads back as it was written", (preset) => {
  expect(readPipeline(writePipeline(preset))).toEqual({ pipeline: pipelineSchema.parse(preset) });
});

test.each([
  [`${SOURCE}      - test\n`, '10 review, depends_on: There is no role "test". The roles are build and review.'],
  [`${SOURCE}      - build\n`, '10 review, depends_on: "build" is named twice.'],
  [`${SOURCE}      - review\n`, "8 review, depends_on: This makes a cycle: review → review."],
  [
    SOURCE.replace("true", "true\n    depends_on: [review]"),
    "6 build, depends_on: This makes a cycle: build → review → build.",
  ],
  [`${SOURCE}  - { id: build, prompt: Again. }\n`, '10 build, id: An earlier role is already called "build".'],
  [
    SOURCE.replace("true", "true\n    only_if_critical: review"),
    '6 build, only_if_critical: "review" may not have ended by then. Add it to depends_on.',
  ],
  [`${SOURCE}    enforce_paths: true\n`, "10 review, enforce_paths: Only shard: files gives a role paths to enforce."],
  [SOURCE.replace("true", "false"), "2 roles: No role has changes_files: true, so no task could be done."],
  [SOURCE.replace("    prompt: Review it.\n", ""), "6 review, prompt: This is missing."],
  [
    `${SOURCE}    dependson: []\n`,
    expect.stringMatching(/^10 review, dependson: There is no such setting.*depends_on/),
  ],
  [`${SOURCE}    instances: 9\n`, expect.stringMatching(/^10 review, instances: .*8/)],
  [`${SOURCE}    vendor: acme\n`, expect.stringMatching(/^10 review, vendor: .*anthropic/)],
  [`${SOURCE}name: again\n`, expect.stringMatching(/^10 .*unique/)],
  ['{\n  "name": "own"\n  "roles": []\n}', expect.stringMatching(/^[23] /)],
  ["name: *nowhere", expect.stringContaining("nowhere")],
  ["", "1 Write a pipeline as YAML or JSON, with a name and its roles."],
])("a flaw is reported once, with its line and its role (%#)", (source, problem) => {
  expect(problemsOf(source)).toEqual([problem]);
});

test("two pipelines in one text are refused where the second begins", () => {
  expect(readPipeline("name: a\n---\nname: b")).toEqual({
    problems: [{ line: 2, message: "A second document begins here. Save each pipeline by itself." }],
  });
});
