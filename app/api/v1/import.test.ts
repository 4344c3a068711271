import { createServer } from "node:https";
import { expect, test, vi } from "vitest";
import { git } from "@/lib/git/run-git";
import { aPerson } from "@/test/accounts";
import { gitListener } from "@/test/git-server";
import { aCertificate, listenOnLoopback } from "@/test/loopback";
import { aRepository, commitFiles } from "@/test/repositories";
import { call } from "@/test/web";

test("a project imported from an https address has its default branch, its files and its checks", async () => {
  const source = await aRepository();
  const manifest = '{ "scripts": { "test": "node --test" } }';
  const commit = await commitFiles(source, { "package.json": manifest });
  await git(source, ["update-ref", "refs/heads/trunk", commit]);
  await git(source, ["symbolic-ref", "HEAD", "refs/heads/trunk"]);
  const certificate = aCertificate();
  vi.stubEnv("GIT_SSL_CAINFO", certificate.path);
  const importUrl = `https://${await listenOnLoopback(createServer(certificate, gitListener(source)))}/project.git`;
  const owner = await aPerson();

  const { status, body } = await call(owner, "POST", `/orgs/${owner.orgId}/projects`, { name: "Imported", importUrl });

  expect(status).toBe(201);
  expect(body).toMatchObject({
    importUrl,
    defaultBranch: "trunk",
    headCommit: commit,
    detectedChecks: [{ kind: "test" }],
  });
  expect((await call(owner, "GET", `/projects/${body.id}/files?path=package.json`)).body.text).toBe(manifest);
});
