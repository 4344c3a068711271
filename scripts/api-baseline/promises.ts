// What the OpenAPI document promises to clients, flattened so that two versions can be compared place by place.
import { createHash } from "node:crypto";
import {
  alternativesOf,
  asSchema,
  componentName,
  type Content,
  type JsonSchema,
  type OpenApiDocument,
  type Operation,
  operationsOf,
  variantName,
  wordsOf,
} from "@/lib/contracts/openapi/format";

/**
 * The traits of each place in a request or an answer, such as `.tasks[].title`. A trait is a type (`string`, `@Task`),
 * a word (`=verified`), `absent` where it may be left out, or a limit (`maxLength:100`).
 */
export type Places = Map<string, string[]>;

/** By subject: `POST /orgs takes`, `POST /orgs gives`, or the name of a schema that answers share. */
export type Promises = Map<string, Places>;

const LIMITS = [
  "minimum",
  "exclusiveMinimum",
  "minLength",
  "minItems",
  "maximum",
  "exclusiveMaximum",
  "maxLength",
  "maxItems",
  "format",
] as const;

export const isRequest = (subject: string): boolean => subject.endsWith(" takes");

const digest = (value: unknown) => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 6);

function limitsOf(schema: JsonSchema): string[] {
  return [
    ...LIMITS.flatMap((limit) => (schema[limit] === undefined ? [] : `${limit}:${schema[limit]}`)),
    ...(schema.pattern ? [`pattern:${digest(schema.pattern)}`] : []),
    ...(schema.additionalProperties === false ? ["fields:closed"] : []),
  ];
}

class Flattening {
  readonly places: Places = new Map();
  private readonly document: OpenApiDocument;
  private readonly withLimits: boolean;

  constructor(document: OpenApiDocument, withLimits: boolean) {
    this.document = document;
    this.withLimits = withLimits;
  }

  note(place: string, ...traits: string[]): void {
    this.places.set(place, [...new Set([...(this.places.get(place) ?? []), ...traits])]);
  }

  add(place: string, schema: JsonSchema, required = true): this {
    if (!required) this.note(place, "absent");
    if (this.withLimits && schema.default !== undefined) this.note(place, `default:${digest(schema.default)}`);
    const name = componentName(schema);
    const union = schema.anyOf ?? schema.oneOf;
    if (name) this.note(place, `@${name}`);
    else if (union) for (const one of union) this.add(place, one);
    else for (const one of alternativesOf(schema, this.document)) this.addSingle(place, one);
    return this;
  }

  addContent(place: string, content: Content, required = true): void {
    for (const [type, media] of Object.entries(content)) {
      this.add(
        type === "application/json" ? place : `${place}(${type})`,
        media.schema ?? media["x-event"] ?? {},
        required,
      );
    }
  }

  private addSingle(place: string, schema: JsonSchema): void {
    const variant = variantName(schema);
    const words = (variant ? [variant] : wordsOf(schema))?.map((word) => `=${encodeURIComponent(String(word))}`);
    this.note(place, ...(words ?? [String(schema.type ?? "any")]), ...(this.withLimits ? limitsOf(schema) : []));

    const inside = variant ? `${place}<${variant}>` : place;
    if (variant) this.note(inside, "object");
    for (const [name, field] of Object.entries(schema.properties ?? {})) {
      this.add(`${inside}.${name}`, asSchema(field) ?? {}, schema.required?.includes(name) ?? false);
    }
    const held = { "[]": schema.items, "{}": schema.additionalProperties, "{key}": schema.propertyNames };
    for (const [mark, part] of Object.entries(held)) {
      const partSchema = asSchema(part);
      if (partSchema) this.add(inside + mark, partSchema);
    }
  }
}

function takes(document: OpenApiDocument, { security, parameters, requestBody }: Operation): Places {
  const flat = new Flattening(document, true);
  if (!security) flat.note("token", "string");
  for (const { in: where, name, schema, required } of parameters) {
    if (where !== "path") flat.add(`${where}:${name}`, schema, required);
  }
  if (requestBody) flat.addContent("body", requestBody.content, requestBody.required);
  return flat.places;
}

function gives(document: OpenApiDocument, { operationId, responses }: Operation): Places {
  const flat = new Flattening(document, false);
  flat.note("name", `=${operationId}`);
  for (const [status, { content }] of Object.entries(responses)) {
    if (status === "default") continue;
    if (content) flat.addContent(status, content);
    else flat.note(status, "empty");
  }
  return flat.places;
}

export function promisesOf(document: OpenApiDocument): Promises {
  const promises: Promises = new Map();
  for (const operation of operationsOf(document)) {
    promises.set(`${operation.method} ${operation.path} takes`, takes(document, operation));
    promises.set(`${operation.method} ${operation.path} gives`, gives(document, operation));
  }
  for (const [name, schema] of Object.entries(document.components.schemas)) {
    promises.set(name, new Flattening(document, false).add("$", schema).places);
  }
  return promises;
}
