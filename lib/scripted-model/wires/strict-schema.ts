// OpenAI's strict structured outputs: which schemas the service takes, and how its answers then look.
import { at, isObject, listAt, objectAt, textAt, type JsonObject } from "@/lib/core/models/wire-json";

const UNSUPPORTED = ["allOf", "oneOf", "not", "dependentRequired", "dependentSchemas", "if", "then", "else"];

export function strictSchemaFault(schema: JsonObject): string | undefined {
  if (schema.type !== "object" || "anyOf" in schema) return "the root must be an object, and not a union";
  return faultsIn(schema, "#")[0];
}

function faultsIn(schema: unknown, where: string): string[] {
  if (!isObject(schema)) return [];
  const faults = UNSUPPORTED.filter((keyword) => keyword in schema).map((keyword) => `'${keyword}' is not permitted`);
  if ([schema.type].flat().includes("object")) {
    if (schema.additionalProperties !== false) faults.push("'additionalProperties' must be false");
    const optional = Object.keys(objectAt(schema, "properties")).filter(
      (key) => !listAt(schema, "required").includes(key),
    );
    faults.push(...optional.map((key) => `'required' must include '${key}'`));
  }
  const children = [
    ...["properties", "$defs", "definitions"].flatMap((holder) => Object.entries(objectAt(schema, holder))),
    ...listAt(schema, "anyOf").entries(),
    ["items", schema.items] as const,
  ];
  return [
    ...faults.map((fault) => `at ${where}, ${fault}`),
    ...children.flatMap(([name, child]) => faultsIn(child, `${where}/${name}`)),
  ];
}

/** Gives each object exactly the schema's keys, with null for those that the script left out. */
export function conformTo(root: JsonObject, value: unknown, schema: unknown = root): unknown {
  const shapes = alternativesOf(root, schema);
  if (Array.isArray(value)) {
    const list = shapes.find((shape) => at(shape, "items"));
    return value.map((item) => conformTo(root, item, objectAt(list, "items")));
  }
  if (!isObject(value)) return value ?? null;
  const objects = shapes.map((shape) => at(shape, "properties")).filter(isObject);
  const properties = objects.find((fields) => Object.keys(value).every((key) => key in fields)) ?? objects[0];
  if (!properties) return value;
  return Object.fromEntries(
    Object.entries(properties).map(([key, field]) => [key, conformTo(root, value[key], field)]),
  );
}

function alternativesOf(root: JsonObject, schema: unknown): unknown[] {
  const reference = textAt(schema, "$ref");
  if (reference) return alternativesOf(root, at(root, ...reference.split("/").slice(1)));
  const union = listAt(schema, "anyOf");
  return union.length > 0 ? union.flatMap((member) => alternativesOf(root, member)) : [schema];
}
