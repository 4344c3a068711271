import { config } from "@/lib/platform/config";

/** The run's page, for those who hear of it elsewhere. */
export function runUrl(runId: string): string {
  return `${config().url}/runs/${runId}`;
}
