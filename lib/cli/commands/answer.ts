import { type Command, InvalidArgumentError } from "commander";
import { AppError } from "@/lib/contracts/errors";
import type { CheckpointAnswer, CheckpointView } from "@/lib/contracts/runs";
import { counted, oneLine } from "@/lib/core/text";
import { dollars, type Format, jsonOption, runArgument } from "../arguments";
import { type OpenCheckpoint, openCheckpoints } from "../open-checkpoints";
import { connect } from "../server";
import { printAnswer } from "../terminal/output";

const MAX_QUESTION_SHOWN = 200;

interface Options extends Format {
  checkpoint?: string;
  option?: string;
  /** By the question's number. */
  answer?: Map<number, string>;
  budget?: number;
}

export function addAnswers(program: Command): void {
  addAnswer(program, "approve", "approve what a run waits for, or answer its questions", "a comment, or guidance")
    .option("--option <number>", "choose one of its options, by number or by its words")
    .option("--answer <number=text>", "answer one question of an interview; repeat for more", collectAnswer)
    .option("--budget <dollars>", "the new budget, where the run's has run out", dollars);
  addAnswer(program, "reject", "send back what a run waits for", "what should change");
}

function addAnswer(program: Command, decision: "approve" | "reject", description: string, aboutText: string): Command {
  return program
    .command(decision)
    .description(description)
    .addArgument(runArgument())
    .argument("[text...]", aboutText)
    .option("--checkpoint <id>", "answer this checkpoint and no other")
    .addOption(jsonOption())
    .action((id: string, words: string[], options: Options) =>
      answer(id, { decision, text: words.join(" ") || undefined }, options),
    );
}

function collectAnswer(given: string, earlier?: Map<number, string>): Map<number, string> {
  const [, number, text] = /^(\d+)=(.+)$/s.exec(given) ?? [];
  if (!text) throw new InvalidArgumentError('Give the question\'s number first, as in "2=Use SQLite".');
  return new Map(earlier).set(Number(number), text);
}

async function answer(runId: string, given: CheckpointAnswer, options: Options): Promise<void> {
  const { api } = connect();
  const open = chooseCheckpoint(await openCheckpoints(api, await api.getRun(runId)), options.checkpoint);
  const { id, question } = open.checkpoint;
  await api.answerCheckpoint(id, { ...given, ...particulars(open, given, options) });

  const { checkpoints, approvals } = await api.getRun(open.asker.id);
  const checkpoint = checkpoints.find((candidate) => candidate.id === id) ?? open.checkpoint;
  const outcome =
    checkpoint.resolution?.summary ??
    `It has ${checkpoint.votes.length} of ${counted(approvals.required, "approval")}.`;
  printAnswer(options, checkpoint, [`Answered: ${oneLine(question, MAX_QUESTION_SHOWN)}`, `  ${outcome}`]);
}

function chooseCheckpoint(open: OpenCheckpoint[], id?: string): OpenCheckpoint {
  const [only, another] = id ? open.filter(({ checkpoint }) => checkpoint.id === id) : open;
  if (only && !another) return only;
  if (open.length === 0) throw new AppError("conflict", "This run is not waiting for an answer.");
  const lines = open.map(({ checkpoint }) => `${checkpoint.id}  ${oneLine(checkpoint.question, MAX_QUESTION_SHOWN)}`);
  throw new AppError("conflict", ["Give --checkpoint with one of those that are open:", ...lines].join("\n"));
}

/** What the server would pass over in silence is refused, since the answer would then be a plain yes. */
function particulars(open: OpenCheckpoint, given: CheckpointAnswer, options: Options): Partial<CheckpointAnswer> {
  const { form } = open.checkpoint;
  if (options.budget !== undefined && form !== "run_budget")
    throw new AppError("invalid", "This checkpoint takes no --budget.");
  if (options.answer && form !== "interview") throw new AppError("invalid", "Only an interview takes --answer.");

  if (options.answer) return { decision: "answer", answers: answersOf(open, options.answer) };
  if (options.option) return { decision: "answer", option: optionOf(open.checkpoint, options.option) };
  if (options.budget !== undefined) return { budget: { usd: options.budget } };
  // With words of one's own, approving would add the recommendation to them.
  return given.decision === "approve" && given.text && form === "interview" ? { decision: "answer" } : {};
}

function answersOf({ asker }: OpenCheckpoint, given: Map<number, string>): (string | null)[] {
  const questions = asker.interview?.questions ?? [];
  const stray = [...given.keys()].find((number) => !questions[number - 1]);
  if (stray !== undefined)
    throw new AppError("invalid", `There is no question ${stray}: the interview has ${questions.length}.`);
  return questions.map((_, index) => given.get(index + 1) ?? null);
}

function optionOf({ options }: CheckpointView, given: string): string {
  return (/^\d+$/.test(given) && options[Number(given) - 1]) || given;
}
