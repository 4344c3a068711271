import { strToU8, type Zippable, zipSync } from "fflate";
import { reportAsMarkdown, screenshotPath } from "@/lib/core/report/markdown";
import { rerunScript } from "@/lib/core/report/rerun-script";
import { shortCommit } from "@/lib/core/text";
import { readPartChecks } from "@/lib/engine/parts/part-checks";
import { readReport } from "@/lib/engine/report/read-report";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { getWholeBrief } from "../parts/get-whole-brief";
import { getScreenshot } from "../runs/get-screenshot";

export async function downloadReport(actor: Actor, runId: string): Promise<{ filename: string; zip: Uint8Array }> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  const report = await readReport(orgId, runId);
  const { criteriaFiles: files, checkTimeoutSeconds: timeoutSeconds } = await inOrganisation(orgId, (tx) =>
    tx.run.findUniqueOrThrow({
      where: { id: runId },
      select: { checkTimeoutSeconds: true, criteriaFiles: { orderBy: { path: "asc" } } },
    }),
  );
  const parts = await inOrganisation(orgId, (tx) => readPartChecks(tx, runId));

  const entries: Zippable = {
    "report.md": strToU8(reportAsMarkdown(report)),
    "report.json": strToU8(`${JSON.stringify(report, null, 2)}\n`),
    "rerun.sh": strToU8(rerunScript({ report, files, parts, timeoutSeconds })),
  };
  for (const { path, content } of files) entries[`checks/${path}`] = strToU8(content);
  for (const { part, files: own } of parts)
    for (const { path, content } of own) entries[`parts/${part}/checks/${path}`] = strToU8(content);
  if (parts.length > 0) entries["brief.md"] = strToU8(await getWholeBrief(actor, runId));
  for (const screenshot of report.screenshots) {
    const png = await getScreenshot(actor, runId, screenshot.evidenceId, screenshot.index);
    entries[screenshotPath(screenshot)] = [png, { level: 0 }];
  }

  const name = `report-${shortCommit(report.run.commit)}`;
  return { filename: `${name}.zip`, zip: zipSync({ [name]: entries }) };
}
