import { expect, test } from "vitest";
import { DEFAULT_MODELS, modelsInTurn } from "./resolve-model";

const { fast, standard, strong } = DEFAULT_MODELS.openai;
const named = (model) => ({ model, price: { input: 1, output: 1 } });

test.each([
  ["a stronger model stands in before a weaker", "fast", {}, [standard, strong, fast]],
  ["none below the project's lowest tier does", "standard", {}, [standard, strong]],
  ["no model is tried twice", "fast", { standard: named("own"), strong: named("own") }, ["own", fast]],
])("%s", (_rule, lowestTier, choices, expected) => {
  expect(modelsInTurn("openai", { tier: "standard", lowestTier }, choices).map(({ model }) => model)).toEqual(expected);
});
