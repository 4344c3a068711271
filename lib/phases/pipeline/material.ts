import { text as textOf } from "node:stream/consumers";
import { excerpt } from "@/lib/core/text";
import { answerOf, boardOf, diffOf } from "@/lib/core/workflows/pipeline/board";
import { cardsBefore, cardsHeldBefore } from "@/lib/core/workflows/pipeline/inputs";
import { isUnder, pathsNamedIn } from "@/lib/core/workflows/pipeline/shards/paths";
import type { Card, Diff } from "@/lib/core/workflows/pipeline/state";
import { diffText } from "@/lib/git/diffs";
import { listFiles, readFile } from "@/lib/git/files";
import { readBlob } from "@/lib/git/objects";
import type { Repository } from "@/lib/git/repository";
import type { Casting, Passage, RoleMaterial } from "@/lib/prompts/role";
import { DIFF_LIMIT } from "../prompt-context";
import type { Work } from "../work";

/** In characters, for all the outputs together. */
const OUTPUTS_LIMIT = 120_000;
const EXCERPTS = { files: 12, bytesEach: 16_000, together: 48_000 };

/** What an instance is told of the snapshot `commit` and of the work before its own. */
export async function materialFor(
  { state, repository }: Work,
  casting: Casting,
  commit: string,
): Promise<RoleMaterial> {
  const { task, attempt, role, card } = casting;
  const pipeline = state.run.pipeline.definition;
  const board = boardOf(attempt);
  const last = card.tries.at(-2);
  const refused = last?.setback?.keepsFiles === false ? last.left?.diff : null;
  const show = ({ from, to }: Diff, limit: number) => diffText(repository, from, to, limit);

  const files = await listFiles(repository, commit);
  const named = card.paths.length > 0 ? card.paths : pathsNamedIn(task);
  const wanted = files.filter((path) => named.some((allowed) => isUnder(path, allowed)));
  return {
    files,
    excerpts: await excerptsOf(repository, commit, wanted),
    outputs: await shareOut(cardsBefore(pipeline, board, role), OUTPUTS_LIMIT, (one, limit) =>
      outputOf(repository, one, limit),
    ),
    heldDiffs: await shareOut(cardsHeldBefore(pipeline, board, role), DIFF_LIMIT, async (one, limit) => {
      const diff = diffOf(one);
      return diff ? show(diff, limit) : "";
    }),
    refusedDiff: refused ? await show(refused, DIFF_LIMIT) : null,
  };
}

/** A passage for each card, within an equal share of `limit`. */
async function shareOut(
  cards: Card[],
  limit: number,
  read: (card: Card, limit: number) => Promise<string>,
): Promise<Passage[]> {
  const passages: Passage[] = [];
  for (const card of cards)
    passages.push({ name: card.name, text: await read(card, Math.floor(limit / cards.length)) });
  return passages;
}

async function outputOf(repository: Repository, card: Card, limit: number): Promise<string> {
  const answer = answerOf(card);
  const output = answer ? excerpt(await textOf(readBlob(repository, answer.output)), limit) : "";
  return card.status === "declined" ? `${output}\n\n[People declined its changes, which were left out.]` : output;
}

/** Whole files only. The agent can read the others itself. */
async function excerptsOf(repository: Repository, commit: string, paths: string[]): Promise<Passage[]> {
  const excerpts: Passage[] = [];
  let room = EXCERPTS.together;
  for (const name of paths.slice(0, EXCERPTS.files)) {
    const text = await readFile(repository, commit, name, Math.min(room, EXCERPTS.bytesEach));
    if (!text) continue;
    excerpts.push({ name, text });
    room -= text.length;
  }
  return excerpts;
}
