import type { z } from "zod";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export interface Parameter {
  name: string;
  in: "path" | "query" | "header";
  required: boolean;
  description?: string;
  schema: JsonSchema;
}

/** By media type. */
export type Content = Record<string, { schema?: JsonSchema; "x-event"?: JsonSchema }>;

export interface Operation {
  operationId: string;
  summary: string;
  description?: string;
  tags: string[];
  /** Empty where nobody need be signed in. */
  security?: [];
  parameters: Parameter[];
  requestBody?: { required: boolean; content: Content };
  /** By status. `default` is any error. */
  responses: Record<string, { description: string; content?: Content }>;
}

/** As much of OpenAPI 3.1 as the document uses. */
export type OpenApiDocument = {
  openapi: string;
  info: { title: string; version: string; description: string };
  servers: { url: string }[];
  security: Record<string, []>[];
  tags: { name: string }[];
  /** By path, then by method in small letters. */
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, JsonSchema>; securitySchemes: Record<string, object> };
};

export const COMPONENT_PREFIX = "#/components/schemas/";

export function componentName({ $ref }: JsonSchema): string | undefined {
  return $ref?.slice(COMPONENT_PREFIX.length);
}

function resolve(schema: JsonSchema, { components }: OpenApiDocument): JsonSchema {
  const name = componentName(schema);
  return name ? (components.schemas[name] ?? {}) : schema;
}

/** A schema may also be `true` or `false`, which say nothing of a shape. */
export function asSchema(value: unknown): JsonSchema | undefined {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as JsonSchema) : undefined;
}

/** What a value may be, with references followed and every union opened. */
export function alternativesOf(schema: JsonSchema, document: OpenApiDocument): JsonSchema[] {
  const resolved = resolve(schema, document);
  const { type } = resolved as { type?: unknown };
  if (Array.isArray(type)) return type.map((one: JsonSchema["type"]) => ({ ...resolved, type: one }));
  return (resolved.anyOf ?? resolved.oneOf)?.flatMap((one) => alternativesOf(one, document)) ?? [resolved];
}

export function operationsOf({ paths }: OpenApiDocument): (Operation & { method: string; path: string })[] {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, method: method.toUpperCase(), path })),
  );
}

/** The values that it is limited to, if it lists them. */
export function wordsOf(schema: JsonSchema): unknown[] | undefined {
  return schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
}

/** What tells an object from the others of its union: the value of its one fixed field. */
export function variantName({ properties = {} }: JsonSchema): string | undefined {
  return Object.values(properties)
    .map((field) => asSchema(field)?.const)
    .find((value) => typeof value === "string");
}
