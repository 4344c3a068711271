import { describe, expect, test } from "vitest";
import { DEFAULT_MODELS } from "@/lib/core/models";
import { answer, create, read, refuse, shell } from "@/lib/scripted-model/steps";
import { anAgentBench, DONE, VENDORS } from "@/test/agent-bench";
import { aLedger } from "@/test/gateway";
import { mustRun } from "@/test/sessions";
import { MAX_REPAIRS } from "./dialogue";

const ANSWERED = { type: "answered", answer: DONE };

const TOO_LONG = refuse(400, {}, { type: "context_length_exceeded", message: "It exceeds the context window." });

const UNKNOWN_MODEL = {
  anthropic: (model) => ({ message: `model: ${model}` }),
  openai: (model) => ({ type: "model_not_found", message: `The model \`${model}\` does not exist.` }),
  google: (model) => ({ message: `models/${model} is not found for API version v1beta.` }),
};

describe("a path outside the workspace", () => {
  const sessionOptions = { criteriaFiles: [{ path: "check.sh", content: "echo the-check-itself\n" }] };

  test("is included for Gemini CLI if it is the session's own, and stays as read-only as it was", async () => {
    const readCheck = read("../checks/check.sh");
    const again = [readCheck, create("../checks/planted.sh", "true\n"), answer(DONE)];
    const bench = await anAgentBench("google", [[readCheck, answer(DONE)], again]);

    const reply = await bench.ask({ sessionOptions });

    expect(reply.ending).toEqual(ANSWERED);
    expect(reply.repairs).toEqual([expect.stringContaining("Started it again with /checks")]);
    expect(bench.launches()[1].transcript).toContain("the-check-itself");
    expect(await mustRun(reply.session, "ls /checks")).toBe("check.sh\n");
  });

  test("that is not the session's own stays refused, and the agent goes on", async () => {
    const bench = await anAgentBench("google", [[create("../etc/x.txt", "x\n"), answer(DONE)]]);

    const reply = await bench.ask();

    expect([reply.ending, reply.repairs]).toEqual([ANSWERED, []]);
    expect(reply.eventsOf("agent.tool.ended")).toMatchObject([{ output: expect.stringContaining("not in workspace") }]);
  });
});

test("a workspace that Codex does not trust is made a repository again", async () => {
  const bench = await anAgentBench("openai", [[answer(DONE)]]);

  const reply = await bench.ask({
    prepare: (session) => mustRun(session, "rm -rf .git"),
    args: (args) => args.filter((arg) => !/skip-git-repo-check|bypass-approvals/.test(arg)),
  });

  expect(reply.ending).toEqual(ANSWERED);
  expect(reply.repairs).toEqual([expect.stringContaining("did not trust the workspace")]);
});

test("a tool that Claude Code denies is allowed by name, and the step is repeated", async () => {
  const bench = await anAgentBench("anthropic", [[create("a.txt", "a\n"), answer(DONE)]]);

  const reply = await bench.ask({ args: (args) => args.map((arg) => arg.replace("bypassPermissions", "manual")) });

  expect(reply.ending).toEqual(ANSWERED);
  expect(reply.repairs).toEqual([expect.stringContaining("denied one of its own tools")]);
  expect(await reply.changedFiles()).toEqual(["a.txt"]);
});

test.each(VENDORS)("a model that %s does not know gives way to the next, at that one's price", async (vendor) => {
  const { standard, strong } = DEFAULT_MODELS[vendor];
  const bench = await anAgentBench(vendor, [[refuse(404, {}, UNKNOWN_MODEL[vendor](standard))], [answer(DONE)]]);
  const meter = aLedger();

  const reply = await bench.ask({ spareModels: [{ model: strong, meter }] });

  expect(reply.ending).toEqual(ANSWERED);
  expect(bench.launches().map(({ model }) => model)).toEqual([standard, strong]);
  expect(reply.repairs).toEqual([expect.stringContaining(`does not know the model ${standard}`)]);
  expect(meter.records).toHaveLength(1);
});

test("an address that serves nothing is not taken for an unknown model", async () => {
  const bench = await anAgentBench("anthropic", [[refuse(404, {}, { message: "No such page." })]]);

  const reply = await bench.ask({ spareModels: [{ model: "another", meter: aLedger() }] });

  expect([reply.ending.cause, reply.repairs]).toEqual(["refused", []]);
});

test("a CLI's error in a command's output repairs nothing", async () => {
  const bench = await anAgentBench("openai", [
    [shell("echo Not inside a trusted directory >&2; exit 1"), answer(DONE)],
  ]);

  const reply = await bench.ask();

  expect([reply.ending, reply.repairs]).toEqual([ANSWERED, []]);
});

test("repairs end after the third, each with a notice", async () => {
  const bench = await anAgentBench("openai", [[shell("true"), TOO_LONG]]);

  const reply = await bench.ask();

  expect(reply.ending).toMatchObject({ type: "gave_up" });
  expect(bench.launches()).toHaveLength(1 + MAX_REPAIRS);
  expect(reply.eventsOf("notice").map(({ text }) => text.split(".")[0])).toEqual(
    [1, 2, 3].map((n) => `Repair ${n} of 3`),
  );
});

test("work from before a repair is still summarised when the vendor then fails", async () => {
  const bench = await anAgentBench("openai", [[shell("touch begun.txt"), TOO_LONG], [refuse(429)]]);

  const reply = await bench.ask();

  expect(await reply.saveConversation()).toMatchObject({ vendor: "openai", summary: ["Shell: touch begun.txt"] });
});
