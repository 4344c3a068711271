import { singleton } from "@/lib/platform/singleton";
import type { Job, JobName, JobResult } from "./jobs";
import { runReader } from "./reader-process";
import { turns } from "./turns";

const takeTurn = singleton("brief-readers", () => turns({ atOnce: 2, perOwner: 10, inAll: 30 }));

/** How the web app reads a file or a long text, either of which can be made to take any amount of time and memory. */
export function inReader<Name extends JobName>(orgId: string, job: Job<Name>): Promise<JobResult<Name>> {
  return takeTurn()(orgId, () => runReader(job));
}
