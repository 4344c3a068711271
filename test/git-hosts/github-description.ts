// GitHub's own OpenAPI description of its Enterprise Server.
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import Ajv from "ajv";
import { execa } from "execa";
import { makeFolder, removeFolder } from "../setup/folders";

const VERSION = "24.0.0";
const FILE = "ghes-3.19.json";
const ROOT = join(import.meta.dirname, "../..");
const KEPT = join(ROOT, "node_modules/.cache", `octokit-openapi-${VERSION}-${FILE}`);

/** The package unpacks to 400 MB, so it is no dependency. Only this file of it is kept, once for each checkout. */
async function fetchDescription() {
  const folder = makeFolder();
  try {
    const options = ["--ignore-scripts", "--prefer-offline", "--dry-run=false", "--pack-destination", folder];
    await execa("npm", ["pack", `@octokit/openapi@${VERSION}`, ...options], { cwd: ROOT });
    const archive = join(folder, `octokit-openapi-${VERSION}.tgz`);
    const draft = `${KEPT}.${randomUUID()}`;
    mkdirSync(dirname(KEPT), { recursive: true });
    await execa("tar", ["-xzOf", archive, `package/generated/${FILE}`], { stdout: { file: draft }, buffer: false });
    renameSync(draft, KEPT);
  } finally {
    removeFolder(folder);
  }
}

if (!existsSync(KEPT)) await fetchDescription();
const description = JSON.parse(readFileSync(KEPT, "utf8"));
const ajv = new Ajv({ strict: false, validateFormats: false });
const textual = new Ajv({ strict: false, validateFormats: false, coerceTypes: true });

function resolved(value) {
  if (!value?.$ref) return value;
  return resolved(
    value.$ref
      .split("/")
      .slice(1)
      .reduce((parent, key) => parent[key], description),
  );
}

/** The fewest parameters first, so that `/issues/comments/1` is not taken for something of the issue "comments". */
const paths = Object.keys(description.paths)
  .toSorted((a, b) => a.split("{").length - b.split("{").length)
  .map((path) => ({
    path,
    pattern: new RegExp(
      `^/api/v3${path.replace(/\{([^}]+)\}/g, (_, name) => `(?<${name.replaceAll("-", "_")}>[^/]+)`)}$`,
    ),
  }));

/** Stricter than GitHub, which passes over a field that it does not know. */
function faultsOf(validator, schema, value) {
  return validator.validate({ ...schema, additionalProperties: false }, value) ? [] : [validator.errorsText()];
}

/** The operation that a request calls, what is wrong with the request, and the description's own example of an answer. */
export function describeRequest(method, url, body) {
  const { path, pattern } = paths.find((each) => each.pattern.test(url.pathname)) ?? {};
  const operation = description.paths[path]?.[method.toLowerCase()];
  if (!operation) return { faults: ["There is no such operation."] };

  const given = { ...pattern.exec(url.pathname).groups, ...Object.fromEntries(url.searchParams) };
  const parameters = operation.parameters.map(resolved);
  const parametersSchema = {
    type: "object",
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  };
  const bodySchema = operation.requestBody?.content["application/json"].schema;
  const [status, response] = Object.entries(operation.responses).find(([code]) => code.startsWith("2"));
  const [example] = Object.values(resolved(response).content["application/json"].examples);
  const { value } = resolved(example);
  return {
    id: operation.operationId,
    faults: [...faultsOf(textual, parametersSchema, given), ...(bodySchema ? faultsOf(ajv, bodySchema, body) : [])],
    parameters: given,
    status: Number(status),
    example: value.$ref ? resolved(value).value : value,
  };
}

/** The fields of an event that the description does not have at that place. */
export function undescribedFields(event, payload) {
  const walk = (schema, value, at) =>
    Object.entries(value).flatMap(([name, field]) => {
      const own = resolved(resolved(schema).properties[name]);
      return own ? (field && typeof field === "object" ? walk(own, field, `${at}${name}.`) : []) : [at + name];
    });
  return walk(description["x-webhooks"][event].post.requestBody.content["application/json"].schema, payload, "");
}
