import { getGlobalDispatcher } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { modelRequest, VENDORS } from "@/test/model-requests";
import { startScriptedModel } from ".";
import { after, answer, say, shell } from "./steps";

async function aModel(script) {
  const model = await startScriptedModel(script);
  onTestFinished(model.stop);
  async function ask(vendor, { session = "S1", role = "executor", task = "T1", headers = {}, body = {} } = {}) {
    const attribution = { "x-proofline-session": session, "x-proofline-role": role, "x-proofline-task": task };
    const request = modelRequest(vendor, model.key, { headers: { ...attribution, ...headers }, body });
    const response = await getGlobalDispatcher().request({ origin: model.url, ...request });
    return { status: response.statusCode, text: await response.body.text() };
  }
  return { ...model, ask };
}

const object = (properties, more = {}) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
  ...more,
});
const strict = (schema) => ({ stream: false, text: { format: { type: "json_schema", strict: true, schema } } });
const STRING = { type: "string" };

test("each launch keeps its own place in the script, and is counted by task", async () => {
  const model = await aModel({ executor: ({ task, nth }) => [shell("ls"), say(`${task} launch ${nth}`)] });
  const body = { stream: false };

  await model.ask("anthropic", { session: "A" });
  await model.ask("openai", { session: "B", task: "T2" });
  expect((await model.ask("anthropic", { session: "C", body })).text).toContain('"command":"ls"');

  expect((await model.ask("anthropic", { session: "C", body })).text).toContain("T1 launch 1");
  expect((await model.ask("openai", { session: "B", body })).text).toContain("T2 launch 0");
  expect(model.sessions("executor", "T1")).toMatchObject([{ turns: 1, prompt: "user\nHello" }, { turns: 2 }]);
});

test("a request without tools gets the ending and uses up no step", async () => {
  const model = await aModel({ executor: () => [shell("ls"), say("The end.")] });

  expect((await model.ask("anthropic", { body: { tools: [], stream: false } })).text).toContain("The end.");
  expect(model.sessions("executor")).toMatchObject([{ turns: 0 }]);
});

test("a held step is taken once its promise resolves", async () => {
  let release;
  const model = await aModel({
    executor: () => [after(new Promise((resolve) => (release = resolve)), say("Late")), say("Early")],
  });
  const order = [];
  const ask = async () =>
    order.push(JSON.parse((await model.ask("anthropic", { body: { stream: false } })).text).content[0].text);

  const held = ask();
  await expect.poll(() => model.sessions("executor")).toHaveLength(1);
  await ask();
  release();
  await held;

  expect(order).toEqual(["Early", "Late"]);
});

test.each(VENDORS)("%s's text comes in several deltas, cut between characters", async (vendor) => {
  const model = await aModel({ executor: () => [say("🙂🙂🙂")] });

  expect((await model.ask(vendor)).text.match(/"🙂"/g)).toHaveLength(3);
});

test.each([
  ["anthropic", "anthropic-version", { headers: { "anthropic-version": undefined } }],
  ["anthropic", "max_tokens", { body: { max_tokens: undefined } }],
  ["anthropic", "input_schema.type", { body: { tools: [{ name: "A", input_schema: {} }] } }],
  ["anthropic", "anyOf", { body: { tools: [{ name: "A", input_schema: { type: "object", anyOf: [] } }] } }],
  ["anthropic", "toolu_1", { body: { messages: [{ content: [{ type: "tool_use", id: "toolu_1" }] }] } }],
  ["openai", "'model'", { body: { model: undefined } }],
  ["openai", "call_1", { body: { input: [{ type: "function_call", call_id: "call_1" }] } }],
  ["openai", "root", { body: strict({ anyOf: [object({}), object({})] }) }],
  ["openai", "include 'a'", { body: strict(object({ a: STRING }, { required: [] })) }],
  ["openai", "additionalProperties", { body: strict(object({ a: { type: "array", items: { type: "object" } } })) }],
  ["openai", "'allOf'", { body: strict(object({ a: { anyOf: [STRING, { allOf: [STRING] }] } })) }],
  ["google", "contents is not specified", { body: { contents: [] } }],
  ["google", "function response", { body: { contents: [{ parts: [{ functionCall: { name: "a" } }] }] } }],
  ["google", "no reviewer", { role: "reviewer" }],
])("a request that %s or the script would refuse gets a 400 that names %s", async (vendor, name, change) => {
  const model = await aModel({ executor: () => [say("Hello")] });

  const { status, text } = await model.ask(vendor, change);

  expect([status, JSON.parse(text).error.message]).toEqual([400, expect.stringContaining(name)]);
  expect(model.problems).toEqual([expect.stringContaining(name)]);
});

test("under a strict schema an answer has every key of the schema, and no other", async () => {
  const model = await aModel({ executor: () => [answer({ items: [{ not: "a" }], extra: 1 })] });
  const nullable = (schema) => ({ anyOf: [schema, { type: "null" }] });
  const schema = object(
    { items: nullable({ type: "array", items: { $ref: "#/$defs/item" } }), note: nullable(STRING) },
    { $defs: { item: object({ not: STRING, why: nullable(STRING) }) } },
  );

  const { output } = JSON.parse((await model.ask("openai", { body: strict(schema) })).text);

  expect(JSON.parse(output[0].content[0].text)).toEqual({ items: [{ not: "a", why: null }], note: null });
});
