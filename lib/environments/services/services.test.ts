import { expect, test } from "vitest";
import { checksNeedingDocker } from "./needs-docker";
import { suggestServices } from "./suggest-services";

const commitOf = (files) => ({ paths: Object.keys(files), read: async (path) => files[path] ?? null });

test("services are suggested from Compose, CI and .env.example, each once with all of its sources", async () => {
  const files = {
    "docker-compose.yml": `services:
      app: { build: ., image: redis }
      db: { image: "docker.io/library/postgres:16-alpine", ports: ["5433:5432"] }
      mail: { image: axllent/mailpit, ports: ["127.0.0.1:1025:1025/tcp"] }`,
    ".github/workflows/ci.yml": "jobs:\n  test:\n    services:\n      cache: { image: valkey/valkey:8 }",
    ".github/workflows/broken.yml": "jobs: [",
    ".env.example": "DATABASE_URL=postgresql+psycopg://a:b@db/app\nMONGO=mongodb://localhost:27017\nAPI=https://a.test",
  };

  expect(await suggestServices(commitOf(files))).toEqual([
    { name: "postgres", service: "postgres", port: 5432, sources: ["docker-compose.yml", ".env.example"] },
    { name: "mailpit", service: null, port: 1025, sources: ["docker-compose.yml"] },
    { name: "redis", service: "redis", port: 6379, sources: [".github/workflows/ci.yml"] },
    { name: "mongodb", service: null, port: 27017, sources: [".env.example"] },
  ]);
});

test("a check needs Docker if its scripts call it, or if it is a suite whose dependencies start containers", async () => {
  const scripts = { pretest: "npm run up", up: "docker compose up -d && npm run up", lint: "eslint docker/" };
  const files = { "package.json": JSON.stringify({ scripts }), "api/requirements.txt": "testcontainers[postgres]" };
  const checks = [
    { kind: "test", command: "npm test" },
    { kind: "lint", command: "npm run lint" },
    { kind: "test", command: "pytest", directory: "./api/" },
    { kind: "lint", command: "ruff check", directory: "api" },
  ];

  expect(await checksNeedingDocker(commitOf(files), checks)).toEqual([
    { kind: "test", command: "npm test", directory: "" },
    { kind: "test", command: "pytest", directory: "api" },
  ]);
});
