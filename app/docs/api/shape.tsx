import type { ReactNode } from "react";
import { Markdown } from "@/app/_ui/markdown";
import { asSchema, type JsonSchema, type OpenApiDocument, variantName } from "@/lib/contracts/openapi/format";
import { objectsIn, typeInWords } from "./describe-schema";
import { Disclosure } from "./disclosure";

interface Field {
  name: string;
  required: boolean;
  description?: string;
  schema: JsonSchema;
}

interface InDocument {
  document: OpenApiDocument;
}

const BOX = "rounded-card bg-surface divide-y border";

function fieldsOf({ properties = {}, required = [] }: JsonSchema): Field[] {
  return Object.entries(properties).map(([name, value]) => {
    const schema = asSchema(value) ?? {};
    return { name, required: required.includes(name), description: schema.description, schema };
  });
}

/** The fields of an object, or of each object that a value may be. */
export function Shape({ schema, document }: InDocument & { schema: JsonSchema }): ReactNode {
  const objects = objectsIn(schema, document);
  const [only, second] = objects;
  if (!only) return <p className="text-text-2">{typeInWords(schema, document)}</p>;
  if (!second) return <FieldList fields={fieldsOf(only)} document={document} />;
  return (
    <div className={BOX}>
      {objects.map((object, index) => (
        <Disclosure
          key={index}
          className="px-3 py-1.5"
          summary={<code className="mono leading-5">{variantName(object) ?? `Form ${index + 1}`}</code>}
        >
          <div className="px-3 pb-3">
            <FieldList fields={fieldsOf(object)} document={document} />
          </div>
        </Disclosure>
      ))}
    </div>
  );
}

export function FieldList({ fields, document }: InDocument & { fields: Field[] }): ReactNode {
  return (
    <ul className={BOX}>
      {fields.map((field) => (
        <li key={field.name}>
          <FieldRow field={field} document={document} />
          {field.description && (
            <Markdown className="text-detail text-text-2 pr-3 pb-1.5 pl-8.5">{field.description}</Markdown>
          )}
        </li>
      ))}
    </ul>
  );
}

function FieldRow({ field: { name, required, schema }, document }: InDocument & { field: Field }): ReactNode {
  const line = (
    <span className="min-w-0 wrap-anywhere">
      <code className="mono mr-1 font-medium">{name}</code>{" "}
      <span className="text-detail text-text-3">
        {!required && "optional: "}
        {typeInWords(schema, document)}
      </span>
    </span>
  );
  if (objectsIn(schema, document).length === 0) return <p className="py-1.5 pr-3 pl-8.5">{line}</p>;
  return (
    <Disclosure summary={line} className="px-3 py-1.5">
      <div className="px-3 pb-3">
        <Shape schema={schema} document={document} />
      </div>
    </Disclosure>
  );
}
