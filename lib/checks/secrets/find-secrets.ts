import { createHash } from "node:crypto";
import type { SecretFinding } from "@/lib/contracts/intake";
import type { WrittenFile } from "@/lib/git/additions";
import { spotSecrets } from "./spot-secrets";

const MAX_FINDINGS = 50;

interface SecretRules {
  /** The organisation's provider keys. */
  ownKeys: string[];
  projectSecrets?: string[];
  /** The fingerprints that people have allowed. */
  allowed: string[];
}

/** Only added lines count, but whole files are read: a key of many lines is known by its first and its last. */
export async function findSecrets(
  files: WrittenFile[],
  { ownKeys, projectSecrets, allowed }: SecretRules,
): Promise<SecretFinding[]> {
  const findings = new Map<string, SecretFinding>();
  for (const file of files) {
    const { path } = file;
    const sightings = await spotSecrets(path, await file.read(), ownKeys, projectSecrets);
    if (sightings.length === 0) continue;

    const isAdded = await file.addedLines();
    for (const { secret, rule, allowable, lines } of sightings) {
      const line = lines.find(isAdded);
      const fingerprint = createHash("sha256").update(`${path}\0${secret}`).digest("hex");
      if (line === undefined || findings.has(fingerprint) || (allowable && allowed.includes(fingerprint))) continue;
      findings.set(fingerprint, { fingerprint, path, line, rule, allowable });
    }
    if (findings.size >= MAX_FINDINGS) break;
  }
  return [...findings.values()].slice(0, MAX_FINDINGS);
}
