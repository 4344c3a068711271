import { expect, test } from "vitest";
import { costOf, DEFAULT_MODELS, NO_USAGE, resolveModel } from ".";

const aDefault = (vendor, tier) => ({ vendor, ...resolveModel(vendor, tier, {}) });
const usage = { input: 200, cacheRead: 800, cacheWrite: 100, output: 50 };

test("an organisation's choice replaces the default of its tier alone", () => {
  const choices = { fast: { model: "local", price: { input: 0, output: 0 } } };

  expect(resolveModel("openai", "fast", choices)).toEqual({ ...choices.fast, custom: true });
  expect(resolveModel("openai", "standard", choices)).toMatchObject({ model: "gpt-6.2-sol", custom: false });
});

test("each kind of token is charged at its own price", () => {
  const cost = costOf(usage, aDefault("openai", "standard"));

  expect(cost).toEqual({
    usd: expect.closeTo((200 * 2 + 800 * 0.1 + 100 * 2.5 + 50 * 10) / 1e6, 10),
    estimated: false,
  });
});

test("an organisation's price outranks the list price, and its cached tokens cost as much as fresh ones", () => {
  const choices = { fast: { model: "gpt-6-luna", price: { input: 1, output: 4 } } };

  const cost = costOf(usage, { vendor: "openai", ...resolveModel("openai", "fast", choices) });

  expect(cost).toEqual({ usd: expect.closeTo((1100 + 50 * 4) / 1e6, 10), estimated: false });
});

test("a long prompt, cached tokens included, raises the price of the whole request", () => {
  const pro = aDefault("google", "strong");
  const long = { ...NO_USAGE, input: 100_000, output: 1000 };

  expect(costOf({ ...long, cacheRead: 100_000 }, pro).usd).toBeCloseTo(0.2 + 0.02 + 0.012, 5);
  expect(costOf({ ...long, cacheRead: 100_001 }, pro).usd).toBeCloseTo(0.4 + 0.04 + 0.018, 5);
});

test.each(Object.keys(DEFAULT_MODELS))("an unknown price at %s is an estimate, and below no default's", (vendor) => {
  const unknown = costOf(usage, { vendor, model: "unheard-of", price: null, custom: false });

  expect(unknown.estimated).toBe(true);
  for (const tier of Object.keys(DEFAULT_MODELS[vendor])) {
    const model = aDefault(vendor, tier);
    const { usd, estimated } = costOf(usage, model);
    expect(usd).toBeGreaterThan(0);
    expect(usd).toBeLessThanOrEqual(unknown.usd);
    expect(estimated).toBe(model.price === null);
  }
});
