import { AppError } from "@/lib/contracts/errors";
import type { SecretFinding } from "@/lib/contracts/intake";
import type { Shortfall } from "../checks/shortfall";
import { rememberAnswer } from "../checkpoints/remember";
import type { Person } from "../state";
import { recordCommand, type Step } from "../step";
import { listed } from "../text";

const placeOf = ({ path, line, rule }: SecretFinding): string => `${path}, line ${line} (${rule})`;

export function secretsShortfall(secrets: SecretFinding[]): Shortfall | null {
  if (secrets.length === 0) return null;
  const findings = secrets.map(
    (finding) =>
      `${placeOf(finding)} holds a secret. Read it from the environment instead, or generate it when a test needs one.${finding.allowable ? " If it is no real secret, a person can open this attempt and allow the finding." : ""}`,
  );
  return {
    summary: `Would commit a secret in ${listed([...new Set(secrets.map(({ path }) => path))])}`,
    findings,
    secrets,
  };
}

/** For this one finding, in this run. */
export function allowSecret(step: Step, by: Person, finding: SecretFinding): void {
  if (!finding.allowable)
    throw new AppError("conflict", "That is one of the organisation's own keys, which can never be committed.");
  const { allowedSecrets } = step.run.agenda;
  if (allowedSecrets.includes(finding.fingerprint)) return;

  allowedSecrets.push(finding.fingerprint);
  recordCommand(step, by, `Allow ${placeOf(finding)}`);
  rememberAnswer(step, `May ${placeOf(finding)} be committed?`, "Yes, exactly as it is: it is no real secret.");
}
