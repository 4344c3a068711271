import { z } from "zod";

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Anthropic refuses some of these and OpenAI others. The model is told of them in words, and we enforce them. */
const BOUNDS = ["minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "pattern"] as const;

/** For a CLI that checks the answer against the schema itself: optional fields stay optional. */
export function plainSchema(schema: z.ZodType): JsonSchema {
  return portable(jsonSchemaOf(schema), (object) => object);
}

/** For OpenAI's strict mode: no other field is allowed and each is required, so an optional one may be null. */
export function strictSchema(schema: z.ZodType): JsonSchema {
  return portable(jsonSchemaOf(schema), ({ properties = {}, required = [], ...object }) => ({
    ...object,
    properties: mapValues(properties, (field, name) =>
      required.includes(name) ? field : { anyOf: [field as JsonSchema, { type: "null" }] },
    ),
    required: Object.keys(properties),
    additionalProperties: false,
  }));
}

/** The fields that an answer can have at its top level. */
export function fieldNames(schema: z.ZodType): string[] {
  const root = jsonSchemaOf(schema);
  return (root.anyOf ?? root.oneOf ?? [root]).flatMap((variant) => Object.keys(variant.properties ?? {}));
}

function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  return z.toJSONSchema(schema, { io: "input" });
}

/** Only the keywords that every vendor's structured output accepts. */
function portable(schema: JsonSchema, finishObject: (object: JsonSchema) => JsonSchema): JsonSchema {
  const convert = (inner: unknown): JsonSchema => portable(inner as JsonSchema, finishObject);
  const { type, properties, required, items } = schema;
  const choices = schema.const === undefined ? schema.enum : [schema.const];
  const variants = schema.anyOf ?? schema.oneOf;
  const bounds = BOUNDS.filter((bound) => bound in schema).map((bound) => `${bound}: ${schema[bound]}`);
  const description = [schema.description ?? [], bounds].flat().join("; ");

  const converted: JsonSchema = {
    ...(type && { type }),
    ...(description && { description }),
    ...(choices && { enum: choices }),
    ...(variants && { anyOf: variants.map(convert) }),
    ...(items && { items: convert(items) }),
    ...(properties && { properties: mapValues(properties, convert) }),
    ...(required && { required }),
  };
  return type === "object" ? finishObject(converted) : converted;
}

function mapValues<From, To>(object: Record<string, From>, map: (value: From, key: string) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value, key)]));
}
