import tls from "node:tls";
import { afterAll, beforeAll, expect, onTestFinished, vi } from "vitest";
import { aPerson, aProvider } from "../accounts";
import { certificateIn } from "../certificate";
import { PROJECT } from "../runs/harness/fixture";
import { makeFolder, removeFolder } from "../setup/folders";
import { call } from "../web";
import { startGitHub } from "./github";

/** Git and this process trust it for the tests of one file. Node itself reads NODE_EXTRA_CA_CERTS only as it starts. */
export function withTrustedCertificate() {
  const folder = makeFolder();
  const certificate = certificateIn(folder);
  beforeAll(() => {
    const create = tls.createSecureContext;
    vi.spyOn(tls, "createSecureContext").mockImplementation((given) => create({ ca: certificate.cert, ...given }));
    vi.stubEnv("GIT_SSL_CAINFO", certificate.path);
  });
  afterAll(() => removeFolder(folder));
  return certificate;
}

/** The test fails if any call does not fit GitHub's description. */
export async function aGitHub(certificate) {
  const host = await startGitHub(certificate, PROJECT);
  onTestFinished(() => {
    host.stop();
    expect(host.faults).toEqual([]);
  });
  return host;
}

/** In an organisation of its own. Without `settings`, the kind of its host is not known. */
export async function anImportedProject({ page, token }, settings?) {
  const person = await aPerson();
  await aProvider(person, "openai", { baseUrl: "http://127.0.0.1:1" });
  const imported = { name: "Arithmetic", importUrl: `${page}.git`, importToken: token };
  const { body: project } = await call(person, "POST", `/orgs/${person.orgId}/projects`, imported);
  expect(project.error).toBeUndefined();
  if (settings)
    expect((await call(person, "PATCH", `/projects/${project.id}/git-host`, settings)).body.error).toBeUndefined();
  return { person, project };
}
