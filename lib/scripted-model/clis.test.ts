import { expect, test } from "vitest";
import { anAgentBench, DONE, VENDORS } from "@/test/agent-bench";
import { answer, create, narrating, read, shell, write } from "./steps";

const AWKWARD = 'It\'s `quoted`, "twice": $(date) \\n 🙂\n\nPATCH\n';

test.each(VENDORS)("the real CLI of %s takes every kind of step", async (vendor) => {
  const steps = [
    narrating("First I read.", read("README.md")),
    create("README.md", AWKWARD),
    create("docs/new.md", AWKWARD),
    write({ "it's expected": AWKWARD }),
    shell(`cmp README.md "it's expected" && cmp docs/new.md README.md && echo "$(echo all) equal"`),
    answer(DONE),
  ];
  const bench = await anAgentBench(vendor, [steps], { "README.md": "The old text.\n" });

  const { ending, said } = await bench.ask();

  expect(ending).toEqual({ type: "answered", answer: DONE });
  expect(said).toContain("First I read.");
  expect(bench.launches()[0].transcript).toMatch(/The old text\..*all equal/s);
});
