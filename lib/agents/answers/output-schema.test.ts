import { expect, test } from "vitest";
import { z } from "zod";
import { plainSchema, strictSchema } from "./output-schema";

const schema = z.object({
  kind: z.literal("plan"),
  tasks: z.array(z.object({ id: z.string().max(40), tier: z.enum(["fast", "strong"]).optional() })).min(1),
});
const tier = { type: "string", enum: ["fast", "strong"] };
const id = { type: "string", description: "maxLength: 40" };

test("the plain form keeps optional fields optional, and puts bounds into words", () => {
  expect(plainSchema(schema)).toEqual({
    type: "object",
    required: ["kind", "tasks"],
    properties: {
      kind: { type: "string", enum: ["plan"] },
      tasks: {
        type: "array",
        description: "minItems: 1",
        items: { type: "object", required: ["id"], properties: { id, tier } },
      },
    },
  });
});

test("the strict form requires every field at every depth, and lets an optional one be null", () => {
  const strict = strictSchema(schema);

  expect(strict.additionalProperties).toBe(false);
  expect(strict.properties.tasks.items).toEqual({
    type: "object",
    required: ["id", "tier"],
    additionalProperties: false,
    properties: { id, tier: { anyOf: [tier, { type: "null" }] } },
  });
});
