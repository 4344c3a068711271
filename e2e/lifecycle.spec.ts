import { once } from "node:events";
import { connect } from "node:net";
import { expect, test } from "@playwright/test";
import { execa } from "execa";
import { isHealthy } from "@/scripts/launch/app";
import { killIfAlive, processIds, readProcess } from "@/scripts/support/processes";
import { until } from "@/scripts/support/until";
import { startProduct } from "./support/product";

const ACCOUNT = { name: "Operator", email: "operator@example.com", password: "a long enough password" };

const parentOf = (pid) => Number(/^PPid:\s+(\d+)/m.exec(readProcess(pid, "status"))?.[1]);
const childrenOf = (parent) => processIds().filter((pid) => parentOf(pid) === parent);
const familyOf = (pid) => [pid, ...childrenOf(pid).flatMap(familyOf)];
const isAlive = (pid) => readProcess(pid, "cmdline") !== "";

let product;
const services = () => childrenOf(product.pid).flatMap(childrenOf).filter(isAlive);

async function expectAccountToRemain(request) {
  await expect(async () => {
    expect((await request.post(`${product.url}/api/v1/tokens`, { data: ACCOUNT })).status()).toBe(201);
  }).toPass({ timeout: 30_000 });
}

test.describe.configure({ mode: "serial" });

test.beforeAll(async ({ request }) => {
  product = await startProduct({ LANG: "C", LC_ALL: "C" });
  await expect(await request.post(`${product.url}/api/v1/signup`, { data: ACCOUNT })).toBeOK();
});

test.afterAll(() => product?.discard());

test("a second start on the same data folder is refused, and the first goes on", async () => {
  const second = await execa("npm", ["start", "--silent"], { env: product.env, extendEnv: false, reject: false });

  expect(second.stderr).toMatch(/^Proofline is already running on .*$/);
  expect(await isHealthy(product.localUrl)).toBe(true);
});

test("Postgres, Redis, the web app and the worker come back after kill -9", async ({ request }) => {
  const before = services();
  expect(before).toHaveLength(4);

  before.forEach(killIfAlive);

  await until("four new processes", () => services().filter((pid) => !before.includes(pid)).length === 4);
  await until("health", () => isHealthy(product.localUrl));
  await expectAccountToRemain(request);
});

test("kill -9 of the launcher takes everything with it, and the next start has the data", async ({ request }) => {
  const family = familyOf(product.pid);

  childrenOf(product.pid).forEach(killIfAlive);

  await until("every process to end", () => !family.some(isAlive));
  product = await startProduct(product.env);
  await expectAccountToRemain(request);
});

test("SIGTERM stops everything, although a request is still open", async () => {
  const family = familyOf(product.pid);
  const socket = connect(Number(product.env.PORT), "127.0.0.1").on("error", () => {});
  socket.write("POST /api/v1/signup HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\nExpect: 100-continue\r\n\r\n");
  await once(socket, "data");

  process.kill(product.pid, "SIGTERM");

  await until("every process to end", () => !family.some(isAlive), 30);
  expect(await isHealthy(product.localUrl)).toBe(false);
});
