import { describe, expect, test } from "vitest";
import { adapters } from "./adapters";
import { MAX_LINE_LENGTH } from "./stream/read-lines";

const SAID = "登录 완료 🚀\n";
const claudeSays = (block) => ({ type: "assistant", message: { content: [block] } });
const codexCommand = { id: "1", type: "command_execution", command: "/bin/bash -lc 'npm test'" };

/** One command that fails, then an answer, as each CLI prints them. */
const SESSIONS = {
  anthropic: [
    { type: "system", subtype: "init", session_id: "c1" },
    claudeSays({ type: "tool_use", id: "1", name: "Bash", input: { command: "npm test" } }),
    { type: "user", message: { content: [{ type: "tool_result", tool_use_id: "1", content: "bad", is_error: true }] } },
    claudeSays({ type: "text", text: SAID }),
    { type: "result", subtype: "success", is_error: false, result: SAID },
  ],
  openai: [
    { type: "thread.started", thread_id: "c1" },
    { type: "item.started", item: codexCommand },
    { type: "item.completed", item: { ...codexCommand, aggregated_output: "bad", status: "failed" } },
    { type: "item.completed", item: { type: "agent_message", text: SAID } },
    { type: "turn.completed" },
  ],
  google: [
    { type: "init", session_id: "c1" },
    { type: "tool_use", tool_id: "1", tool_name: "run_shell_command", parameters: { command: "npm test" } },
    { type: "tool_result", tool_id: "1", status: "error", error: { message: "bad" } },
    { type: "message", role: "assistant", content: SAID },
    { type: "result", status: "success" },
  ],
};

const EVENTS = [
  { type: "started", resumeId: "c1" },
  { type: "tool.started", callId: "1", name: expect.any(String), subject: "npm test" },
  { type: "tool.ended", callId: "1", ok: false, output: "bad" },
  { type: "text", text: SAID },
  { type: "answered", text: SAID },
];

const printed = (records) => Buffer.from(records.map((record) => `${JSON.stringify(record)}\n`).join(""));

async function read(vendor, chunks) {
  const events = [];
  for await (const event of adapters[vendor].read(chunks)) events.push(event);
  return events;
}

describe.each(Object.entries(SESSIONS))("reading %s", (vendor, records) => {
  test("output that arrives a byte at a time, without a last line end, loses no character", async () => {
    const bytes = [...printed(records).subarray(0, -1)].map((byte) => Uint8Array.of(byte));

    expect(await read(vendor, bytes)).toEqual(EVENTS);
  });

  test("noise and a line without bounds are passed over", async () => {
    const huge = Buffer.alloc(MAX_LINE_LENGTH + 1, "x");
    const events = await read(vendor, [
      Buffer.from("Warning: {oh\n\n"),
      huge,
      Buffer.from("\n\x1b[0m"),
      printed(records),
    ]);

    expect(events).toEqual([
      { type: "unreadable", line: "Warning: {oh" },
      { type: "unreadable", line: expect.stringMatching(/^x{499}…$/) },
      ...EVENTS,
    ]);
  });

  test("output without a final event is no answer, whatever the model said", async () => {
    const events = await read(vendor, [printed(records.slice(0, -1))]);

    expect(events.at(-1)).toMatchObject({ type: "failed", trouble: "cli" });
  });
});

test("Claude Code's error under the subtype success is a failure, and is not something that the model said", async () => {
  const message = "API Error: 402";
  const events = await read("anthropic", [
    printed([
      { ...claudeSays({ type: "text", text: message }), error: "billing_error" },
      { type: "result", subtype: "success", is_error: true, terminal_reason: "api_error", result: message },
    ]),
  ]);

  expect(events).toEqual([{ type: "failed", trouble: "request", detail: message }]);
});

test("Codex's warnings do not end its turn, and a change of files is a tool call", async () => {
  const change = { id: "2", type: "file_change", status: "completed", changes: [{ path: "a.js" }, { path: "b.js" }] };
  const events = await read("openai", [
    printed([
      { type: "error", message: "Careful" },
      { type: "item.completed", item: change },
      { type: "turn.completed" },
    ]),
  ]);

  expect(events).toEqual([
    { type: "tool.started", callId: "2", name: "Edit", subject: "a.js, b.js" },
    { type: "tool.ended", callId: "2", ok: true, output: "" },
    { type: "answered", text: "" },
  ]);
});
