import { basename } from "node:path";
import { type Command, Option } from "commander";
import { doJob } from "@/lib/briefs/jobs";
import { DEFAULT_SPLIT, SPLIT_RANGES, splitModeSchema, type SplitSettings } from "@/lib/contracts/briefs";
import { counted } from "@/lib/core/text";
import { type Format, jsonOption, numberWithin } from "../arguments";
import { readInput } from "../read-input";
import { paint, printAnswer, warn } from "../terminal/output";

interface Options extends Format, Omit<SplitSettings, "mode"> {
  split: SplitSettings["mode"];
  encoding?: string;
}

export function addSplit(program: Command): void {
  const { mode, size, headings, level } = DEFAULT_SPLIT;
  program
    .command("split")
    .description("show the parts that a brief would be split into; needs no server")
    .argument("<file>", "Markdown, text, Word or PDF, or - for standard input")
    .addOption(new Option("--split <mode>", "whether to split it").choices(splitModeSchema.options).default(mode))
    .option("--size <characters>", "split a brief that is longer", numberWithin(...SPLIT_RANGES.size), size)
    .option("--headings <count>", "split a brief with more headings", numberWithin(...SPLIT_RANGES.headings), headings)
    .option("--level <level>", "cut at headings down to this level", numberWithin(...SPLIT_RANGES.level), level)
    .option("--encoding <name>", "a text file's encoding, in place of a guess")
    .addOption(jsonOption())
    .action(split);
}

async function split(path: string, options: Options): Promise<void> {
  const { split: mode, size, headings, level, encoding } = options;
  const file = { bytes: await readInput(path), filename: basename(path), encoding };
  const preview = await doJob({ name: "preview", input: { file, split: { mode, size, headings, level } } });
  const { parts, context, warnings } = preview;
  warnings.forEach(warn);
  printAnswer(options, preview, [
    ...parts.map(({ id, title, text }) => [
      `${id.padEnd(4)} ${title}`,
      paint("dim", ` (${counted(text.length, "character")})`),
    ]),
    parts.length > 1 ? `${parts.length} parts, each a run of its own.` : "One run: the brief is not split.",
    ...(context.trim() ? [`Every part is also given ${counted(context.length, "character")} of context.`] : []),
  ]);
}
