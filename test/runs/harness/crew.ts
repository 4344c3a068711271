// A model that builds `multiply` as a crew, honestly.
import { expect } from "vitest";
import { answer, quote, shell, write } from "@/lib/scripted-model/steps";
import { done, MULTIPLY, testFile, trivial } from "./fixture";

export const ALL_VENDORS = ["anthropic", "openai", "google"];

export const PART_FILES = {
  design: { "README.md": "# Arithmetic\n\n`multiply(a, b)` gives the product.\n" },
  implementation: MULTIPLY,
  tests: { "test/multiply.test.js": testFile("multiply", "multiplies", "assert.equal(multiply(2, 3), 6)") },
};

const WORK = {
  design: "Describe multiply in the README, with an example.",
  implementation: "Write multiply(a, b) beside add.",
  tests: "Test multiply from its interface, with zero and negative numbers.",
};

export const signal = (name, text = "So far, so good.") => shell(`proofline-signal ${name} ${quote(text)}`);

export const peerReview = (verdict, ...findings) =>
  answer({ verdict, summary: "I read the snapshot.", findings: findings.map(([to, text]) => ({ to, text })) });

export const partOf = ({ prompt }) => /You are the `(\w+)` agent of a crew/.exec(prompt)[1];

export const finish = (part) => [write(PART_FILES[part]), signal("complete", `The ${part} is finished.`), done()];

/** Each part's launches in turn, as lists of steps. A launch past the last finishes the assignment. */
export function crewOf(launches = {}) {
  const counts = { design: 0, implementation: 0, tests: 0 };
  return (session) => {
    const part = partOf(session);
    return launches[part]?.[counts[part]++] ?? finish(part);
  };
}

export const crewModel = (roles = {}) => ({
  triage: trivial,
  breakdown: () => [
    answer({
      ...Object.fromEntries(
        Object.entries(WORK).map(([part, work]) => [part, { work, files: Object.keys(PART_FILES[part]) }]),
      ),
      interfaces: "src/multiply.js exports multiply(a, b), which returns a number.",
    }),
  ],
  crew: crewOf(),
  peer_reviewer: () => [peerReview("approved")],
  ...roles,
});

export const launchesOf = (model, part) => model.sessions("crew").filter((session) => partOf(session) === part);

export async function timelineOf(run) {
  const [attempt] = (await run.get()).tasks[0]?.history ?? [];
  return attempt ? run.api("GET", `/runs/${run.id}/attempts/${attempt.id}/timeline`) : { crew: null, cycles: [] };
}

export async function expectEveryPart(run, { headCommit }) {
  for (const [path, content] of Object.values(PART_FILES).flatMap(Object.entries))
    expect(await run.read(headCommit, path)).toBe(content);
}
