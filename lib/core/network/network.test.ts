import { expect, test } from "vitest";
import { allowedHostSchema } from "@/lib/contracts/network";
import { aCheck } from "@/test/core/answers";
import { PlayedRun } from "@/test/core/played-run";
import { hostOf, isAllowed, plainEntry } from "./hosts";
import { allowingForRefusals, trackRefusals } from "./trouble";

const refused = (host, cause = "not_allowed") => ({ type: "host.refused", host, cause });
const ran = (check, ...events) => [
  { ...check, type: "check.started" },
  ...events,
  { type: "check.ended", verdict: check.verdict },
];

/** Ends a phase as a worker does that saw `events`. */
function end(played, name, result, events) {
  const refusals = trackRefusals();
  events.forEach(refusals.note);
  const outcome = allowingForRefusals(played.state, { type: "finished", result }, refusals);
  played.apply({ type: "phase.outcome", phaseId: played.phase(name).id, outcome });
}

function atTheGate() {
  const played = new PlayedRun();
  played.until("checks");
  const good = played.goodResult(played.phase("checks"));
  const failing = (kind, output = "") => aCheck(kind, good.commit, "fail", output);
  const gate = (checks, events) => end(played, "checks", { ...good, checks: [...good.checks, ...checks] }, events);
  return { played, good, failing, gate };
}

test("a check that fails after a refusal asks people, names the host, and is run again in the same attempt", () => {
  const { played, failing, gate } = atTheGate();
  const install = failing("install");
  gate([install], ran(install, refused("files.example"), refused("files.example")));

  expect(played.state.checkpoints).toMatchObject([
    {
      type: "environment",
      question: "A step failed after it was refused a connection to files.example.",
      options: ["Allow and retry", "Try again", "Go on without it", "Cancel the run"],
    },
  ]);
  played.answer({ decision: "answer", option: "Allow and retry" });
  played.until();
  expect(played.run.status).toBe("verified");
  expect([played.count("execute"), played.count("checks")]).toEqual([1, 1]);
});

test("a plain approval only tries again", () => {
  const { played, failing, gate } = atTheGate();
  gate([failing("test")], ran(failing("test"), refused("files.example")));
  played.answer();

  expect(played.history.checkpoints.at(-1).resolution.summary).toBe("Try again");
});

test("once people go on without a host, the failure is the work's own", () => {
  const { played, failing, gate } = atTheGate();
  const fail = () => gate([failing("test")], ran(failing("test"), refused("files.example")));
  fail();
  played.answer({ decision: "answer", option: "Go on without it" });
  fail();

  expect(played.state.checkpoints).toEqual([]);
  expect(played.events.filter(({ type }) => type === "attempt.failed")).toHaveLength(1);
});

test("what was refused to a check that passed excuses no other", () => {
  const { played, good, failing, gate } = atTheGate();
  const build = aCheck("build", good.commit);
  gate([build, failing("test")], [...ran(build, refused("telemetry.example")), ...ran(failing("test"))]);

  expect(played.state.checkpoints).toEqual([]);
  expect(played.events.filter(({ type }) => type === "attempt.failed")).toHaveLength(1);
});

test.each([
  ["the proxy saw a 401", "", [refused("npm.example", "token")], "got 401 from npm.example"],
  ["the installer saw a 401", "npm error 401 Unauthorized - GET https://npm.example/a", [], "got 401 from npm.example"],
  ["the address is private", "", [refused("10.0.0.1", "private")], "refused a connection to 10.0.0.1"],
])("there is nothing to allow when %s", (_, output, events, said) => {
  const { played, failing, gate } = atTheGate();
  const install = failing("install", output);
  gate([install], ran(install, ...events));

  const [{ question, options }] = played.state.checkpoints;
  expect(question).toContain(said);
  expect(options).not.toContain("Allow and retry");
});

test("an executor that is blocked after a refusal goes on from its files, and is told the answer", () => {
  const played = new PlayedRun();
  played.until("execute");
  const ending = { type: "answered", answer: { status: "blocked", summary: "The download is refused." } };
  const result = { ...played.executed(played.phase("execute")), ending };
  end(played, "execute", result, [{ type: "session.started" }, refused("files.example")]);

  expect(played.state.checkpoints[0].context).toContain("The download is refused.");
  played.answer({ decision: "answer", option: "Go on without it" });
  expect(played.phase("execute").snapshot).toEqual(result.snapshot);
  expect(played.task("T1")).toMatchObject({
    attempts: 1,
    guidance: [expect.stringContaining("files.example will stay")],
  });
});

test.each([
  ["Files.Example:443", "http://files.example/", true],
  ["files.example", "https://files.example:8443/", false],
  ["files.example:8443", "https://files.example/", false],
  ["*.files.example", "https://a.b.files.example/", true],
  ["*.files.example", "https://files.example/", false],
  ["*.files.example", "https://otherfiles.example/", false],
  ["*.files.example", "https://a.files.example:22/", false],
])("the entry %s and the address %s: %s", (entry, address, allowed) => {
  expect(isAllowed(hostOf(new URL(address)), [plainEntry(allowedHostSchema.parse(entry))])).toBe(allowed);
});

test.each(["*", "*.com", "*.0.0.1", "https://files.example", "files.example/a", "files.example:70000", ""])(
  "%j is no host",
  (entry) => expect(allowedHostSchema.safeParse(entry).success).toBe(false),
);
