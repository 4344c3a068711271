import type { ReactNode } from "react";
import { Markdown } from "@/app/_ui/markdown";
import { Tag } from "@/app/_ui/tag";
import type { Content, OpenApiDocument, Operation, Parameter } from "@/lib/contracts/openapi/format";
import { Disclosure } from "./disclosure";
import { FieldList, Shape } from "./shape";

const PLACES: [Parameter["in"], string][] = [
  ["query", "Query"],
  ["header", "Headers"],
];

interface RowProps {
  operation: Operation & { method: string; path: string };
  document: OpenApiDocument;
}

export function OperationRow({ operation, document }: RowProps): ReactNode {
  const { method, path, summary, description, security, parameters, requestBody, responses } = operation;
  const heading = (
    <span className="flex min-w-0 flex-1 flex-wrap items-baseline justify-between gap-x-4">
      <span className="flex min-w-0 items-baseline gap-2">
        <Tag tone={method === "GET" ? "neutral" : "accent"} className="w-13 justify-center font-mono">
          {method}
        </Tag>
        <code className="mono wrap-anywhere">{path}</code>
      </span>
      <span className="text-text-2">{summary}</span>
    </span>
  );
  return (
    <Disclosure summary={heading} className="hover:bg-sunken px-3 py-2">
      <div className="bg-sunken space-y-4 border-t px-4 py-3">
        {description && <Markdown>{description}</Markdown>}
        {security && <p className="text-text-2">It needs no token.</p>}
        {PLACES.map(([place, title]) => {
          const fields = parameters.filter((parameter) => parameter.in === place);
          return (
            fields.length > 0 && (
              <Part key={place} title={title}>
                <FieldList fields={fields} document={document} />
              </Part>
            )
          );
        })}
        {requestBody && (
          <Part title="Body">
            <Media content={requestBody.content} document={document} />
          </Part>
        )}
        {Object.entries(responses)
          .filter(([status]) => status !== "default")
          .map(([status, { description, content }]) => (
            <Part key={status} title={`Answer: ${status} ${description}`}>
              {content && <Media content={content} document={document} />}
            </Part>
          ))}
      </div>
    </Disclosure>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="space-y-1.5">
      <h3 className="font-semibold">{title}</h3>
      {children}
    </div>
  );
}

function Media({ content, document }: { content: Content; document: OpenApiDocument }): ReactNode {
  return Object.entries(content).map(([type, { schema, "x-event": event }]) => {
    const shape = schema ?? event;
    return (
      <div key={type} className="space-y-1.5">
        {!schema && (
          <p className="text-text-2">
            As <code className="mono">{type}</code>
            {event ? ". Each event’s data is one of:" : "."}
          </p>
        )}
        {shape && <Shape schema={shape} document={document} />}
      </div>
    );
  });
}
