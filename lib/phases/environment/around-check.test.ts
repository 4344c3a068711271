import { expect, test } from "vitest";
import { DEFAULT_ENVIRONMENT } from "@/lib/contracts/environment";
import { commitFiles } from "@/test/repositories";
import { someWork } from "@/test/work";
import { runBaseline } from "../kinds/prove";
import { tryout } from "../kinds/tryout";

async function workWith(services, files) {
  const work = await someWork();
  work.project.environment = { ...DEFAULT_ENVIRONMENT, services };
  return { ...work, state: { run: { baseCommit: await commitFiles(work.repository, files) } } };
}

test("a service that does not start on the base is for people to mend, and no check runs without it", async () => {
  const work = await workWith([{ name: "search", command: "echo No index; exit 3", port: 7700 }], { "a.txt": "" });
  work.project.checks = [{ kind: "test", command: "true" }];

  const { result } = await runBaseline({ ...work, phase: { kind: "baseline", spec: { projectChecks: true } } });

  expect(result.checks).toMatchObject([
    { standing: "cannot_run", note: expect.stringContaining("The service search did not listen"), output: "No index" },
  ]);
});

test("the app in a tryout has the services and its own variables, and not those of checks", async () => {
  const greeter = `node -e 'require("net").createServer((socket) => socket.end("Hello")).listen(8025)'`;
  const work = await workWith(["redis", { name: "greeter", command: greeter, port: 8025 }], {
    Procfile: "web: bash app.sh\n",
    "app.sh": 'echo "$(redis-cli ping) $(cat < /dev/tcp/127.0.0.1/8025) $FOR_app$FOR_check"; exit 3\n',
  });
  work.project.variables = ["app", "check"].map((kind) => ({
    type: "variable",
    name: `FOR_${kind}`,
    value: kind,
    sessions: [kind],
  }));

  const { result } = await tryout({ ...work, phase: { kind: "tryout", spec: { commit: work.state.run.baseCommit } } });

  expect(result.checks).toMatchObject([{ kind: "app", output: "PONG Hello app\n" }]);
});
