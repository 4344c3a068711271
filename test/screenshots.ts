import { writeBlob } from "@/lib/git/objects";
import { createRepository, repositoryOf } from "@/lib/git/repository";

export const PNG_SIGNATURE = Buffer.from("89504e470d0a1a0a", "hex");

/** For a stored run's evidence. Its project has no repository until now. */
export async function aScreenshot(orgId, projectId) {
  const repository = repositoryOf(orgId, projectId);
  await createRepository(repository);
  return { name: "desktop", blob: await writeBlob(repository, PNG_SIGNATURE) };
}
