import {
  alternativesOf,
  asSchema,
  componentName,
  type JsonSchema,
  type OpenApiDocument,
  wordsOf,
} from "@/lib/contracts/openapi/format";

const FORMATS: Record<string, string> = { "date-time": "time", date: "date", uri: "URL", email: "email address" };

const inner = (schema: JsonSchema) => asSchema(schema.items) ?? asSchema(schema.additionalProperties);

/** The objects with fields of their own that a value may be, or may hold as a list or a map. */
export function objectsIn(schema: JsonSchema, document: OpenApiDocument): JsonSchema[] {
  return alternativesOf(schema, document).flatMap((one) => {
    if (one.properties) return [one];
    const held = inner(one);
    return held ? objectsIn(held, document) : [];
  });
}

/** Such as `list of Task`, or `string (at most 100 characters) or null`. */
export function typeInWords(schema: JsonSchema, document: OpenApiDocument): string {
  const name = componentName(schema);
  if (name) return name;
  const union = schema.anyOf ?? schema.oneOf;
  const kinds =
    union?.map((one) => typeInWords(one, document)) ??
    alternativesOf(schema, document).map((one) => kindOf(one, document));
  const notes = [
    boundsOf(schema),
    schema.default !== undefined && `by default ${JSON.stringify(schema.default)}`,
  ].filter(Boolean);
  return [...new Set(kinds)].join(" or ") + (notes.length > 0 ? ` (${notes.join("; ")})` : "");
}

function kindOf(schema: JsonSchema, document: OpenApiDocument): string {
  const words = wordsOf(schema);
  if (words) return words.map((word) => JSON.stringify(word)).join(", ");
  const held = inner(schema);
  if (held && schema.type === "array") return `list of ${typeInWords(held, document)}`;
  if (held && !schema.properties) {
    const keys = asSchema(schema.propertyNames) ?? { type: "string" };
    return `map from ${typeInWords(keys, document)} to ${typeInWords(held, document)}`;
  }
  return (schema.type === "string" && FORMATS[schema.format ?? ""]) || (schema.type ?? "anything").toString();
}

function boundsOf({ minimum, maximum, maxLength, maxItems }: JsonSchema): string | undefined {
  const figure = (bound: number) => bound.toLocaleString("en-US");
  if (maxLength !== undefined) return `at most ${figure(maxLength)} characters`;
  if (maxItems !== undefined) return `at most ${figure(maxItems)}`;
  if (maximum === undefined) return minimum === undefined ? undefined : `at least ${figure(minimum)}`;
  return minimum === undefined ? `at most ${figure(maximum)}` : `${figure(minimum)} to ${figure(maximum)}`;
}
