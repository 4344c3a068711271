import { expect, test } from "vitest";
import { killIfAlive, readProcess } from "../support/processes";
import { until } from "../support/until";
import { startChild } from "./child";
import { supervise } from "./supervisor";

function aChild(script) {
  const command = ["sh", "-c", script];
  return startChild({ name: "It", command, env: process.env, quiet: true, stopSignal: "SIGTERM", graceSeconds: 0.1 });
}

function supervising(script) {
  const [children, reports] = [[], []];
  const start = () => children[children.push(aChild(script)) - 1];
  return { children, reports, service: supervise(start(), start, (line) => reports.push(line)) };
}

test("a child that keeps failing is started again after ever longer waits", async () => {
  const { service, reports } = supervising("exit 3");

  await until("three failures", () => reports.length >= 3);
  await service.stop();

  expect(reports.slice(0, 3)).toEqual(
    [0.25, 0.5, 1].map((seconds) => `It ended with exit code 3. Starting it again in ${seconds} s.`),
  );
});

test("a killed child is replaced; a reload and a stop are not reported as failures", async () => {
  const { service, children, reports } = supervising("exec sleep 600");

  killIfAlive(children[0].pid);
  await until("a second child", () => children.length === 2);
  await service.reload();
  await until("a third child", () => children.length === 3);
  await service.stop();

  expect(reports).toEqual(["It ended with SIGKILL. Starting it again in 0.25 s."]);
  expect(children.map(({ pid }) => readProcess(pid, "cmdline"))).toEqual(["", "", ""]);
});

test("a child that ignores its stop signal is killed", async () => {
  const child = aChild("trap '' TERM; exec sleep 600");
  await child.waitUntil(async () => readProcess(child.pid, "comm") === "sleep\n");

  await child.stop();

  expect(await child.ended).toBe("It ended with SIGKILL.");
});

test("a child that ends before it is ready fails the wait", async () => {
  await expect(aChild("exit 2").waitUntil(async () => false)).rejects.toThrow("It ended with exit code 2.");
});
