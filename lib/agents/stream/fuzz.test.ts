import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anyCutting, anyText, damagedRecords, fuzzing, runaway } from "@/test/fuzz";
import { isEnding } from "../adapter";
import { adapters } from "../adapters";

const line = anyText.map((text) => `${text}\n`);
const sessions = fc.record({
  calls: fc.array(fc.record({ said: line, command: anyText, ok: fc.boolean(), output: anyText }), { maxLength: 3 }),
  answer: line,
  fails: fc.boolean(),
});

const claude = (type, block) => ({ type, message: { content: [block] } });

/** The same session, as each CLI would print it. */
const FORMATS = {
  anthropic: {
    start: { type: "system", subtype: "init", session_id: "c1" },
    say: (text) => claude("assistant", { type: "text", text }),
    call: (id, { command, ok, output }) => [
      claude("assistant", { type: "tool_use", id, name: "Bash", input: { command } }),
      claude("user", {
        type: "tool_result",
        tool_use_id: id,
        content: [{ type: "text", text: output }],
        is_error: !ok,
      }),
    ],
    end: (fails) => ({ type: "result", subtype: "success", is_error: fails, errors: ["No."], structured_output: null }),
  },
  openai: {
    start: { type: "thread.started", thread_id: "c1" },
    say: (text) => ({ type: "item.completed", item: { type: "agent_message", text } }),
    call(id, { command, ok, output }) {
      const item = { id, type: "command_execution", command: `/bin/bash -lc '${command}'` };
      return [
        { type: "item.started", item },
        { type: "item.completed", item: { ...item, aggregated_output: output, status: ok ? "completed" : "failed" } },
      ];
    },
    end: (fails) => (fails ? { type: "turn.failed", error: { message: "No." } } : { type: "turn.completed" }),
  },
  google: {
    start: { type: "init", session_id: "c1" },
    say: (content) => ({ type: "message", role: "assistant", content }),
    call: (id, { command, ok, output }) => [
      { type: "tool_use", tool_id: id, tool_name: "run_shell_command", parameters: { command } },
      { type: "tool_result", tool_id: id, status: ok ? "success" : "error", output },
    ],
    end: (fails) => ({
      type: "result",
      ...(fails ? { status: "error", error: { message: "No." } } : { status: "success" }),
    }),
  },
};

const eventsOf = ({ calls, answer, fails }) => [
  { type: "started", resumeId: "c1" },
  ...calls.flatMap(({ said, command, ok, output }, index) => [
    { type: "text", text: said },
    { type: "tool.started", callId: String(index), name: expect.any(String), subject: command },
    { type: "tool.ended", callId: String(index), ok, output },
  ]),
  { type: "text", text: answer },
  fails ? { type: "failed", trouble: expect.any(String), detail: "No." } : { type: "answered", text: answer },
];

describe.each(Object.entries(FORMATS))("the output of %s", (vendor, { start, say, call, end }) => {
  const recordsOf = ({ calls, answer, fails }) => [
    start,
    ...calls.flatMap((step, index) => [say(step.said), ...call(String(index), step)]),
    say(answer),
    end(fails),
  ];
  const printed = (session, lineEnd = "\n") =>
    Buffer.from(
      recordsOf(session)
        .map((record) => JSON.stringify(record))
        .join(lineEnd),
    );

  async function read(chunks) {
    const events = [];
    for await (const event of adapters[vendor].read(chunks)) events.push(event);
    return events;
  }

  test("is read as the session that it was, wherever its bytes are cut", async () => {
    const lineEnds = fc.constantFrom("\n", "\r\n", "\n\n", "\n\x1b[0m");
    const property = fc.asyncProperty(sessions, lineEnds, anyCutting, async (session, lineEnd, cut) => {
      expect(await read(cut(printed(session, lineEnd)))).toEqual(eventsOf(session));
    });
    await fc.assert(property, fuzzing(100));
  });

  test("is no answer when it stops short of its last byte", async () => {
    const property = fc.asyncProperty(sessions, fc.nat(), async (session, lost) => {
      const bytes = printed(session);
      const events = await read([bytes.subarray(0, -1 - (lost % bytes.length))]);
      expect(events.at(-1)).toMatchObject({ type: "failed", trouble: "cli" });
    });
    await fc.assert(property, fuzzing(100));
  });

  test("has exactly one ending however it is damaged, and only text where text belongs", async () => {
    const outputs = sessions.chain((session) => damagedRecords(recordsOf(session)));
    const property = fc.asyncProperty(outputs, fc.uint8Array(), anyCutting, async (lines, noise, cut) => {
      const bytes = Buffer.concat([noise, Buffer.from(lines.join("\n"))]);
      const events = await read(cut(bytes));

      expect(events).toEqual(await read([bytes]));
      expect(events.filter(isEnding)).toEqual([events.at(-1)]);
      const fields = events.flatMap((event) => Object.entries(event));
      expect(fields.filter(([name, value]) => typeof value !== (name === "ok" ? "boolean" : "string"))).toEqual([]);
    });
    await fc.assert(property, fuzzing(100));
  });

  test("is read to its end when a command runs away", async () => {
    for (const command of runaway([""], ["sh", " ", "'", "sh -c "])) {
      const session = { calls: [{ said: "\n", command, ok: true, output: command }], answer: "\n", fails: false };
      expect((await read([printed(session)])).at(-1).type).toBe("answered");
    }
  });
});
