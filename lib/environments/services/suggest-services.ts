import { parseEnv } from "node:util";
import { parse } from "yaml";
import type { CommitFiles } from "@/lib/checks/detection/ecosystem";
import { tableSchema } from "@/lib/checks/detection/manifest";
import { type BuiltInService, SERVICE_PORTS, type Suggestion } from "@/lib/contracts/environment";

type Found = Omit<Suggestion, "sources">;

const MAX_FILES = 30;
const MAX_SUGGESTIONS = 20;
const BUILT_IN: [RegExp, BuiltInService][] = [
  [/^(postgres(ql)?|postgis|pgvector|timescaledb.*)$/, "postgres"],
  [/^(rediss?|redis-stack.*|valkey)$/, "redis"],
];
const OTHER_SCHEMES = /^(mysql|mariadb|mongodb|amqp|nats|memcached?)$/;

const READERS: [path: RegExp, read: (text: string) => Found[]][] = [
  [/^([^/]+\/)?(docker-)?compose([.-][\w-]+)?\.ya?ml$/, (text) => containers(yamlTable(text).services)],
  [/^\.github\/workflows\/[^/]+\.ya?ml$/, (text) => servicesOfJobs(yamlTable(text).jobs)],
  [/^\.gitlab-ci\.yml$/, (text) => [...containers(yamlTable(text).services), ...servicesOfJobs(yamlTable(text))]],
  [/^([^/]+\/){0,2}\.env(\.\w+)?\.(example|sample|template)$/, addresses],
];

/** What the repository's Compose file, CI workflows and `.env.example` run beside it. */
export async function suggestServices({ paths, read }: CommitFiles): Promise<Suggestion[]> {
  const suggestions = new Map<string, Suggestion>();
  for (const [pattern, readServices] of READERS) {
    for (const path of paths.filter((path) => pattern.test(path)).slice(0, MAX_FILES)) {
      for (const found of readServices((await read(path)) ?? "")) {
        const known = suggestions.get(found.name);
        const sources = [...new Set([...(known?.sources ?? []), path])];
        suggestions.set(found.name, { ...found, port: known?.port ?? found.port, sources });
      }
    }
  }
  return [...suggestions.values()].slice(0, MAX_SUGGESTIONS);
}

function yamlTable(text: string): Record<string, unknown> {
  try {
    return tableSchema.parse(parse(text, { merge: true, logLevel: "error" }));
  } catch {
    return {};
  }
}

function servicesOfJobs(jobs: unknown): Found[] {
  return Object.values(tableSchema.parse(jobs)).flatMap((job) => containers(tableSchema.parse(job).services));
}

/** One that is built from the repository is the project itself. */
function containers(services: unknown): Found[] {
  return (Array.isArray(services) ? services : Object.values(tableSchema.parse(services))).flatMap((service) => {
    const {
      name,
      image = name,
      build,
      ports,
    } = tableSchema.parse(typeof service === "string" ? { image: service } : service);
    const program = typeof image === "string" && !build && /^(?:[^@$]*\/)?([\w.-]{1,40})(?:[:@]|$)/.exec(image)?.[1];
    return program ? named(program, Array.isArray(ports) ? publishedPort(ports[0]) : null) : [];
  });
}

/** From `9000`, `"9000:80"`, `"127.0.0.1:9000:80/tcp"` or `{published: 9000}`. */
function publishedPort(mapping: unknown): number | null {
  const { published, target } = tableSchema.parse(mapping);
  return Number(/(\d+)(?::\d+)?(?:\/\w+)?$/.exec(String(published ?? target ?? mapping))?.[1]) || null;
}

function addresses(text: string): Found[] {
  return Object.entries(parseEnv(text)).flatMap(([name, value]) => {
    const [, scheme = "", port] = /^([a-z]+)(?:\+\w+)?:\/\/(?:[^@/]*@)?[^:/]*(?::(\d+))?/.exec(String(value)) ?? [];
    const prefix = /^(POSTGRES|REDIS)_/.exec(name.replace(/^PGHOST$/, "POSTGRES_"))?.[1] ?? "";
    const found = named(scheme || prefix.toLowerCase(), Number(port) || null);
    return found.service || OTHER_SCHEMES.test(scheme) ? found : [];
  });
}

function named(name: string, port: number | null): Found {
  const service = BUILT_IN.find(([pattern]) => pattern.test(name))?.[1];
  return service ? { name: service, service, port: SERVICE_PORTS[service] } : { name, service: null, port };
}
