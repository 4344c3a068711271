// Stands in for a GitHub Enterprise Server on loopback, with the one repository team/arithmetic. Git is real; each call
// of the API is held against GitHub's description, and answered with that description's example.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { makeFolder, removeFolder } from "../setup/folders";
import { describeRequest } from "./github-description";

const GIT_PATH = /^\/team\/arithmetic\.git\/(?:info\/refs\?service=git-(\S+)|git-(\S+))$/;
const IDENTITY = ["-c", "user.name=Tester", "-c", "user.email=tester@example.com"];
const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null" };

const REFUSES_WORKFLOWS = `#!/bin/sh
read old new ref
[ -n "$MAY_CHANGE_WORKFLOWS" ] || git diff --quiet main "$new" -- .github/workflows && exit 0
echo "this token may not change .github/workflows"
exit 1
`;

export async function startGitHub(certificate, files) {
  const folder = makeFolder();
  const git = (...args) => execFileSync("git", [...IDENTITY, "-C", folder, ...args], { env, encoding: "utf8" }).trim();
  git("init", "--quiet", "--initial-branch=main");
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  git("add", ".");
  git("commit", "--quiet", "--message", "Start");
  writeFileSync(join(folder, ".git/hooks/pre-receive"), REFUSES_WORKFLOWS, { mode: 0o755 });

  const host = {
    token: "made-up-token",
    mayChangeWorkflows: false,
    /** By operation: how its next call goes wrong. With `done`, that is after it has taken effect. */
    mishaps: {},
    faults: [],
    /** By login. */
    access: {},
    issues: [],
    pulls: [],
    statuses: [],
    comments: [],
  };
  const add = (list, item) => list[list.push(item) - 1];
  const numbered = (list, wanted) => list.find(({ number }) => number === wanted);
  const operations = {
    "repos/get": () => ({}),
    "pulls/list": ({ head }) => host.pulls.filter((pull) => `team:${pull.head}` === head),
    "repos/get-collaborator-permission-level": ({ username }) => host.access[username],
    "pulls/get": ({ pull_number }) => {
      const pull = numbered(host.pulls, pull_number);
      return pull && { ...pull, head: { sha: git("branch", "--list", "--format=%(objectname)", pull.head) } };
    },
    "pulls/create": (_, body) => add(host.pulls, { ...body, number: 100 + host.pulls.length, state: "open" }),
    "pulls/update": ({ pull_number }, body) => Object.assign(numbered(host.pulls, pull_number), body),
    "repos/create-commit-status": ({ sha }, body) => add(host.statuses, { ...body, sha }),
    "issues/get": ({ issue_number }) => {
      const issue = numbered(host.issues, issue_number);
      return issue && { pull_request: undefined, ...issue };
    },
    "issues/list-comments": ({ issue_number }) => host.comments.filter(({ issue }) => issue === issue_number),
    "issues/create-comment": ({ issue_number }, body) =>
      add(host.comments, { ...body, issue: issue_number, id: 2 ** 40 + host.comments.length }),
    "issues/update-comment": ({ comment_id }, body) => {
      const comment = host.comments.find(({ id }) => id === comment_id);
      return comment && Object.assign(comment, body);
    },
  };

  async function serveApi(request, response) {
    const send = (status, body, headers?) =>
      response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
    const sent = await text(request);
    const body = sent ? JSON.parse(sent) : undefined;
    if (!request.url.startsWith("/api/v3/")) return send(404, { message: "Not Found" });
    if (request.headers.authorization !== `token ${host.token}`) return send(401, { message: "Bad credentials" });
    const { id, faults, parameters, status, example } = describeRequest(
      request.method,
      new URL(request.url, host.url),
      body,
    );
    host.faults.push(...faults.map((fault) => `${request.method} ${request.url}: ${fault}`));
    if (faults.length > 0) return send(422, { message: "Validation Failed" });

    const mishap = host.mishaps[id];
    delete host.mishaps[id];
    const answer = mishap && !mishap.done ? null : operations[id](parameters, body);
    if (mishap) return send(mishap.status, { message: mishap.message }, mishap.headers);
    if (!answer) return send(404, { message: "Not Found" });
    send(
      status,
      Array.isArray(answer) ? answer.map((item) => ({ ...example[0], ...item })) : { ...example, ...answer },
    );
  }

  function serveGit(request, response, advertised, service = advertised) {
    if (atob(request.headers.authorization?.slice("Basic ".length) ?? "").split(":")[1] !== host.token)
      return response.writeHead(401, { "www-authenticate": "Basic" }).end();
    response.setHeader("content-type", `application/x-git-${service}-${advertised ? "advertisement" : "result"}`);
    const greeting = `# service=git-${service}\n`;
    if (advertised) response.write(`${(greeting.length + 4).toString(16).padStart(4, "0")}${greeting}0000`);
    const child = spawn("git", [service, "--stateless-rpc", ...(advertised ? ["--advertise-refs"] : []), folder], {
      env: { ...env, MAY_CHANGE_WORKFLOWS: host.mayChangeWorkflows ? "yes" : "" },
    });
    request.pipe(child.stdin.on("error", () => {}));
    child.stdout.pipe(response);
  }

  const server = createServer(certificate, (request, response) => {
    const [isGit, advertised, service] = GIT_PATH.exec(request.url) ?? [];
    return isGit ? serveGit(request, response, advertised, service) : serveApi(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `https://127.0.0.1:${server.address().port}`;
  return Object.assign(host, {
    url,
    page: `${url}/team/arithmetic`,
    git,
    stop() {
      server.close().closeAllConnections();
      removeFolder(folder);
    },
  });
}
