import { once } from "node:events";
import { createServer } from "node:net";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { aSession, mustRun, shell, startShell } from "@/test/sessions";

const shouting = (port, host = "127.0.0.1") =>
  `require("net").createServer({ allowHalfOpen: true }, (socket) => {
     socket.on("data", (data) => socket.write(String(data).toUpperCase())).on("end", () => socket.end("."));
   }).listen(${port}, "${host}", () => console.log("listening"))`;
const asking = (port) => `node -e 'require("net").connect(${port}, "127.0.0.1").end("hello").pipe(process.stdout)'`;

test("the worker reaches a port in a launch, on either loopback address, and is told when nothing listens", async () => {
  const { session } = await aSession();
  const sandbox = await session.start({ command: "node", args: ["-e", shouting(3000, "::1")], serves: true });
  await once(sandbox.stdout, "data");

  expect(await text((await sandbox.connect(3000)).end("hello"))).toBe("HELLO.");
  await expect(sandbox.connect(3001)).rejects.toThrow("Nothing listens on port 3001");
});

test("a link in the entrance's place leads the worker nowhere", async () => {
  const { session } = await aSession();
  const elsewhere = session.newSocketPath();
  const onConnection = vi.fn();
  const server = createServer(onConnection).listen(elsewhere);
  onTestFinished(() => void server.close());
  const script = `ln -sf ${elsewhere} /run/ports/entrance/door.sock; echo replaced; sleep 600`;
  const sandbox = await startShell(session, script, { serves: true });
  await once(sandbox.stdout, "data");

  await expect(sandbox.connect(3000)).rejects.toThrow("has been replaced");
  expect(onConnection).not.toHaveBeenCalled();
});

test("a service outlasts the launches of its own session, and no other session reaches it", async () => {
  const [{ session, commit }, other] = await Promise.all([aSession(), aSession()]);
  const service = await session.startService({ command: "node", args: ["-e", shouting(9000)] }, 9000);
  await once(service.stdout, "data");

  await session.captureWorkspace({ parent: commit, message: "Ends every launch" });

  expect(await mustRun(session, asking(9000))).toBe("HELLO.");
  expect((await shell(other.session, asking(9000))).stderr).toContain("ECONNREFUSED");
  await session.close();
  expect(await service.exited).toBeNull();
});

test("a frozen launch's files are captured, and it goes on afterwards", async () => {
  const { session, commit } = await aSession();
  const sandbox = await startShell(session, "touch half; echo begun; until [[ -e ~/go ]]; do sleep 0.05; done");
  await once(sandbox.stdout, "data");

  await session.freeze();
  const { files } = await session.captureFrozen({ parent: commit, message: "So far" });
  await session.writeHome([{ path: "go", content: "" }]);
  await session.thaw();

  expect(files).toEqual(["half"]);
  expect(await sandbox.exited).toBe(0);
});

test("the project's files and what is generated for a session are there, and are never captured", async () => {
  const files = [".env", "config/tést.env"].map((path) => ({ path, content: "given " }));
  const { session, commit } = await aSession({ ".env": "committed" }, { files });
  await session.withoutCapturing(async () => void (await mustRun(session, "mkdir src; touch src/generated.js")));
  await session.restoreWorkspace([]);

  expect(await mustRun(session, "cat .env config/*; touch src/written.js; git add -Af")).toBe("given given ");
  expect((await session.captureWorkspace({ parent: commit, message: "Work" })).files).toEqual(["src/written.js"]);
});

test("a secret that is printed in two writes is hidden in what is shown", async () => {
  const { session } = await aSession(undefined, { secrets: ["made-up-secret"] });

  const script = "printf 'é made-up'; sleep 0.2; echo -secret; printf made-up-secret >&2; printf made";

  expect(await shell(session, script, { shown: true })).toMatchObject({
    stdout: "é [redacted]\nmade",
    stderr: "[redacted]",
  });
});

test("a secret is hidden where a tool colours part of it", async () => {
  const { session } = await aSession(undefined, { secrets: ["made-up-secret"] });

  const script = String.raw`printf 'made-\033[7mup\033[2'; sleep 0.2; echo 7m-secret`;

  expect(await mustRun(session, script, { shown: true })).toBe("[redacted]\n");
});

test("the app's own settings for a model's vendor reach the app, and never an agent's CLI", async () => {
  const { session } = await aSession(undefined, { variables: { ANTHROPIC_AUTH_TOKEN: "own", MODE: "test" } });
  const gateway = session.newSocketPath();
  const server = createServer().listen(gateway);
  onTestFinished(() => void server.close());
  const script = 'echo "$MODE:$ANTHROPIC_AUTH_TOKEN"';

  expect(await mustRun(session, script)).toBe("test:own\n");
  expect(await mustRun(session, script, { gateway })).toBe("test:\n");
});
