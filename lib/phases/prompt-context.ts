import { posix } from "node:path";
import { trustedCommit } from "@/lib/core/parts/trusted-commit";
import { shorten } from "@/lib/core/text";
import { readFile, readLink } from "@/lib/git/files";
import type { Repository } from "@/lib/git/repository";
import type { Context } from "@/lib/prompts/context";
import { projectChecksAt } from "./project-checks";
import type { Work } from "./work";

const INSTRUCTION_FILES = ["AGENTS.md", "CLAUDE.md"];
const INSTRUCTIONS_LIMIT = 30_000;

export const DIFF_LIMIT = 120_000;

export async function promptContext(work: Work, maxTurns: number): Promise<Context> {
  const { brief, state, repository } = work;
  // From the base, so that no agent of this run can write its reviewer's instructions.
  const [projectChecks, ...texts] = await Promise.all([
    projectChecksAt(work, state.run.headCommit),
    ...INSTRUCTION_FILES.map((path) => readThroughLink(repository, trustedCommit(state.run), path)),
  ]);
  const instructions = shorten(
    [...new Set(texts.map((text) => text?.trim()))].filter(Boolean).join("\n\n"),
    INSTRUCTIONS_LIMIT,
  );
  return {
    brief,
    state,
    instructions,
    projectChecks,
    environment: { settings: work.project.environment, variables: work.project.variables },
    maxTurns,
  };
}

/** Such a file is often a link to another. It is followed once, and only within the commit. */
async function readThroughLink(repository: Repository, commit: string, path: string): Promise<string | null> {
  const target = await readLink(repository, commit, path);
  return readFile(repository, commit, target === null ? path : posix.normalize(target));
}
