import { ROUTE_GROUPS } from "../api";
import { API_ROOT, PATH_PARAMETER, type Route, type Routes, splitKey, statusOf } from "../api/route";
import { errorAnswerSchema } from "../errors";
import { IDEMPOTENCY_HEADER, idempotencyKeySchema } from "../idempotency";
import { asSchema, type Content, type OpenApiDocument, type Operation, type Parameter } from "./format";
import { type AnswerSchemas, answerSchemas, parameterSchema, requestSchema } from "./schemas";

const JSON_TYPE = "application/json";

const DESCRIPTION = `Everything that the browser can do. Send a personal token as \`Authorization: Bearer\`.

An error is \`{"error": {"code", "message"}}\`, and its message can be shown as it is. A list answers with a page and \`next\`: send that as \`cursor\` until it is null. Answers may gain fields, and their lists of words may gain words, so pass over what you do not know.`;

const STATUS_NAMES = {
  200: "OK",
  201: "Created",
  202: "Accepted",
  204: "No content",
  303: "See other",
};

const IDEMPOTENCY: Parameter = {
  name: IDEMPOTENCY_HEADER,
  in: "header",
  required: false,
  description: "A repeat with the same key makes nothing new. The same key with another request is refused with 409.",
  schema: requestSchema(idempotencyKeySchema),
};

const LAST_EVENT: Parameter = {
  name: "Last-Event-ID",
  in: "header",
  required: false,
  description: "Start after the event with this number.",
  schema: { type: "integer", minimum: 0 },
};

/** OpenAPI 3.1, for the server at `url`. */
export function openApiDocument(url: string, groups: Record<string, Routes> = ROUTE_GROUPS): OpenApiDocument {
  const routes = Object.entries(groups).flatMap(([tag, group]) =>
    Object.entries(group).map(([key, route]) => ({ ...splitKey(key), tag, route })),
  );
  const answers = routes.flatMap(({ route }) => route.answer ?? route.events ?? []);
  const { components, schemaOf } = answerSchemas([errorAnswerSchema, ...answers]);

  const paths: OpenApiDocument["paths"] = {};
  for (const { method, path, tag, route } of routes) {
    paths[path] = { ...paths[path], [method.toLowerCase()]: { ...operationOf(path, route, schemaOf), tags: [tag] } };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Proofline API", version: "1", description: DESCRIPTION },
    servers: [{ url: url + API_ROOT }],
    security: [{ personalToken: [] }],
    tags: Object.keys(groups).map((name) => ({ name })),
    paths,
    components: { schemas: components, securitySchemes: { personalToken: { type: "http", scheme: "bearer" } } },
  };
}

function operationOf(path: string, route: Route, schemaOf: AnswerSchemas["schemaOf"]): Omit<Operation, "tags"> {
  const { name, summary, description, access, answer, media, events } = route;
  const status = statusOf(route);
  const content: Content = {
    ...(answer && { [JSON_TYPE]: { schema: schemaOf(answer) } }),
    ...(media && { [media]: {} }),
    // OpenAPI 3.1 has no word for the items of a stream.
    ...(events && { "text/event-stream": { "x-event": schemaOf(events) } }),
  };
  const sentences = [description, access === "account" && "A limited token is refused."].filter(Boolean);
  return {
    operationId: name,
    summary,
    description: sentences.join(" ") || undefined,
    security: access === "open" ? [] : undefined,
    parameters: parametersOf(path, route),
    requestBody: requestBodyOf(route),
    responses: {
      [status]: { description: STATUS_NAMES[status], content: Object.keys(content).length > 0 ? content : undefined },
      default: { description: "An error", content: { [JSON_TYPE]: { schema: schemaOf(errorAnswerSchema) } } },
    },
  };
}

function parametersOf(path: string, { query, idempotent, events }: Route): Parameter[] {
  const inPath = [...path.matchAll(PATH_PARAMETER)].map(([, name = ""]): Parameter => {
    return { name, in: "path", required: true, schema: { type: "string" } };
  });
  const required = (query && requestSchema(query).required) ?? [];
  const inQuery = Object.entries((query && parameterSchema(query).properties) ?? {}).map(([name, field]): Parameter => {
    const { description, ...schema } = asSchema(field) ?? {};
    return { name, in: "query", required: required.includes(name), description, schema };
  });
  return [...inPath, ...inQuery, ...(idempotent ? [IDEMPOTENCY] : []), ...(events ? [LAST_EVENT] : [])];
}

function requestBodyOf({ body, upload }: Route): Operation["requestBody"] {
  if (upload) return { required: true, content: Object.fromEntries(upload.map((type) => [type, {}])) };
  // An empty body is read as `{}`.
  return body && { required: !body.safeParse({}).success, content: { [JSON_TYPE]: { schema: requestSchema(body) } } };
}
