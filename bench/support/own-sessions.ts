import { randomBytes } from "node:crypto";
import { commitTree } from "@/lib/git/commits";
import { editFiles } from "@/lib/git/edit-files";
import { createRepository, repositoryOf } from "@/lib/git/repository";
import { git } from "@/lib/git/run-git";
import { removeSandboxFolder } from "@/lib/sessions/directory";
import { openSession } from "@/lib/sessions/open-session";
import type { Session, SessionFile } from "@/lib/sessions/session";
import { makeScratchFolder } from "./product";

/** Lends a session on a commit of exactly these files. */
export type InCheckout = <Result>(files: SessionFile[], use: (session: Session) => Promise<Result>) => Promise<Result>;

/** The settings are read once, so it keeps its name from one measure to the next. */
let dataDir: string | undefined;

/** For sessions that this process opens itself, with no server behind them. */
export async function withOwnSessions<Result>(use: (inCheckout: InCheckout) => Promise<Result>): Promise<Result> {
  const folder = (dataDir ??= makeScratchFolder());
  // Sessions need a data folder and nothing else, but the settings are read as a whole.
  Object.assign(process.env, {
    PROOFLINE_DATA_DIR: folder,
    PROOFLINE_REPOSITORY_DIR: `${folder}/repositories`,
    PROOFLINE_URL: "http://unused.invalid",
    DATABASE_URL: "unused",
    REDIS_URL: "unused",
    PROOFLINE_ENCRYPTION_KEY: randomBytes(32).toString("hex"),
    NEXTAUTH_SECRET: randomBytes(32).toString("hex"),
  });
  const repository = repositoryOf("bench", "own");
  await createRepository(repository);

  const inCheckout: InCheckout = async (files, work) => {
    const tree = await editFiles(repository, await git(repository, ["mktree"]), files);
    const commit = await commitTree(repository, { tree, parents: [], message: "A checkout" });
    const { signal } = new AbortController();
    const session = await openSession({ repository, commit, writable: true, criteriaFiles: [], signal });
    return work(session).finally(session.close);
  };
  return use(inCheckout).finally(() => removeSandboxFolder(folder));
}
