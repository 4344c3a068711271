import type { EnvironmentSettings, Service, Variable } from "@/lib/contracts/environment";
import { bullets, listed } from "@/lib/core/text";
import { block } from "./format";

/** Never a variable's value. */
export interface EnvironmentFacts {
  settings: EnvironmentSettings;
  variables: Omit<Variable, "value">[];
}

export function environmentBlock({ settings, variables }: EnvironmentFacts): string {
  const { services, prepare, setup, leftOut, browser } = settings;
  const givenTo = (kind: "agent" | "check") =>
    listed(
      variables
        .filter(({ sessions }) => sessions.includes(kind))
        .map(({ type, name }) => (type === "file" ? `the file ${name}` : `$${name}`)),
    );
  const [agents, checks] = [givenTo("agent"), givenTo("check")];
  const facts = [
    ...services.map(describeService),
    prepare &&
      `\`${prepare}\` is run for you after the install, and the files that it adds then are never committed. Run it again if you change what it reads.`,
    setup && "The project's own tools are in /env/bin, which is on the PATH and read-only.",
    browser && "Chromium is at $CHROME_BIN, and Playwright and Puppeteer find it by themselves.",
    checks && `Checks are given ${checks}.`,
    agents &&
      `Agents that build are given ${agents}. Such files are never committed; copy no value of theirs, or of a variable, into the repository.`,
    ...leftOut.map(({ command }) => `There is no Docker, so \`${command}\` is not run, and need not pass.`),
  ];
  return block(
    "environment",
    bullets(facts.flatMap((fact) => fact || [])),
    "What each session that builds or checks has. Its services are its own, and empty at its start:",
  );
}

function describeService(service: Service): string {
  if (service === "postgres") return "Postgres is running at $DATABASE_URL, with psql.";
  if (service === "redis") return "Redis is running at $REDIS_URL, with redis-cli.";
  const { name, command, port } = service;
  return `${name} is started for you on 127.0.0.1:${port} by \`${command}\`, which must keep working. It is not restarted when files change.`;
}
