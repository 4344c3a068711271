import fc from "fast-check";
import { expect, test } from "vitest";
import { adapters } from "@/lib/agents/adapters";
import { answer, narrating, shell } from "@/lib/scripted-model/steps";
import { anAgentBench, DONE, PROMPT, VENDORS } from "@/test/agent-bench";
import { MAX_STREAM_MEGABYTES, openRawStream } from "./raw-stream";

const SECRET = 'made-up "secret"\nof two lines';

const recordsIn = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
const delta = (content) => JSON.stringify({ type: "message", role: "assistant", content, delta: true });

async function kept(lines) {
  let text = "";
  const stream = openRawStream(adapters.google, [SECRET], async (chunks) => {
    for (const chunk of chunks) text += chunk.lines;
  });
  lines.forEach(stream.write);
  await stream.close();
  return recordsIn(text);
}

test("a secret is hidden wherever the deltas cut it, and the rest of the text is kept", async () => {
  const said = `It is ${SECRET}, which I made`;
  const cuts = fc.array(fc.nat(said.length), { maxLength: 5 }).map((found) => [0, ...found.sort((a, b) => a - b)]);
  const property = fc.asyncProperty(cuts, async (at) => {
    const records = await kept(at.map((from, index) => delta(said.slice(from, at[index + 1]))));
    expect(records.map(({ content }) => content).join("")).toBe("It is [redacted], which I made");
  });
  await fc.assert(property, { seed: 7 });
});

test("a secret is hidden in a key, in JSON within a string, and across lines that are no JSON", async () => {
  const record = { input: { [SECRET]: 1 }, result: JSON.stringify({ summary: SECRET }) };

  const [first, ...rest] = await kept([JSON.stringify(record), ...SECRET.split("\n")]);

  expect(first).toEqual({ input: { "[redacted]": 1 }, result: '{"summary":"[redacted]"}' });
  expect(rest.map(({ text }) => text).join("")).toBe("[redacted]\n");
});

test("a stream past its limit ends with a line that says so", async () => {
  const megabyte = JSON.stringify({ text: "x".repeat(1024 * 1024) });

  const records = await kept(Array(MAX_STREAM_MEGABYTES + 2).fill(megabyte));

  expect(records).toHaveLength(MAX_STREAM_MEGABYTES);
  expect(records.at(-1)).toEqual({ type: "proofline.truncated", megabytes: MAX_STREAM_MEGABYTES });
});

test.each(VENDORS)(
  "a project's secret that %s prints in two writes and says in pieces shows nowhere",
  async (vendor) => {
    const [front, back] = ["made-up-front-half-0123456789", "made-up-back-half-0123456789"];
    const secret = front + back;
    const print = shell(`printf %s ${front}; sleep 0.1; echo ${back}`);
    const bench = await anAgentBench(vendor, [
      [narrating(`It is ${secret}.`, print), answer({ ...DONE, summary: secret })],
    ]);

    const reply = await bench.ask({ prompt: `${PROMPT} Use ${secret}.`, sessionOptions: { secrets: [secret] } });

    const { ending, events, prompts, answers, rawStream } = reply;
    const { summary } = await reply.saveConversation();
    expect(JSON.stringify([ending, events, prompts, answers, summary, rawStream])).not.toMatch(/half/);
    expect(recordsIn(rawStream).length).toBeGreaterThan(3);
    expect(rawStream).toContain("[redacted]");
  },
);
