import { paint, print, printJson } from "@/lib/cli/terminal/output";
import { examineMachine } from "../setup/examine";
import type { Finding } from "../setup/finding";

const COLOURS = { ok: "green", warning: "yellow", failed: "red" } as const;

export async function main(args: string[]): Promise<void> {
  const findings = await examineMachine();
  const ok = findings.every(({ status }) => status !== "failed");
  if (args.includes("--json")) printJson({ ok, findings });
  else
    print(
      ...linesOf(findings),
      "",
      ok ? "This machine can run `proofline serve`." : "Mend what failed, then try again.",
    );
  if (!ok) process.exitCode = 1;
}

function linesOf(findings: Finding[]) {
  const width = Math.max(...findings.map(({ name }) => name.length));
  const fixes = [...new Set(findings.flatMap(({ fix }) => fix ?? []))];
  return [
    ...findings.map(({ name, status, detail }) => [
      paint(COLOURS[status], status.padEnd(9)),
      `${name.padEnd(width)}  ${detail}`,
    ]),
    ...(fixes.length > 0 ? ["", "Run:", ...fixes.map((fix) => `  ${fix}`)] : []),
  ];
}
