import type { BriefText, TypedBrief } from "@/lib/contracts/briefs";
import { defaultBranch } from "@/lib/git/branches";
import { repositoryOf } from "@/lib/git/repository";
import { type Actor, authorise } from "../access";
import { fetchUpstream } from "../projects/fetch-upstream";
import { withNamedFiles } from "./with-named-files";

/** The text that a run would start from, for people to see first. */
export async function readNamedFiles(actor: Actor, projectId: string, { brief }: TypedBrief): Promise<BriefText> {
  const { orgId } = await authorise(actor, "run.start", "project", projectId);
  const repository = repositoryOf(orgId, projectId);
  await fetchUpstream(orgId, projectId);
  return withNamedFiles({ orgId, repository, commit: (await defaultBranch(repository)).head }, brief);
}
