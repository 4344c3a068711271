import type { Input } from "@/lib/core/input";
import type { Birth, Letter, LetterOrder } from "@/lib/core/parts/letter";
import type { Order } from "@/lib/core/step";
import { storableText } from "@/lib/core/text";
import type { Prisma } from "@/lib/platform/database/generated/client";
import type { Transaction } from "@/lib/platform/database/transactions";
import { partBrief } from "@/lib/prompts/part-brief";
import { insertRun } from "../store/insert-run";
import { readSections } from "./split-brief";

export function lettersIn(orders: Order[]): LetterOrder[] {
  return orders.filter((order) => order.type === "letter.send");
}

export async function storeLetters(
  tx: Transaction,
  from: { orgId: string; runId: string },
  orders: Order[],
): Promise<void> {
  const data = lettersIn(orders).map(({ to, letter }) => ({
    ...from,
    toRunId: to,
    body: letter as unknown as Prisma.InputJsonObject,
  }));
  if (data.length > 0) await tx.letter.createMany({ data });
}

/** Uses up the oldest letter to the run, and gives the input that it stands for. The first to a child makes the child. */
export async function takeLetter(tx: Transaction, runId: string): Promise<Input | null> {
  // The lock comes first, as in every decision, so that letters are taken in their order.
  await tx.$executeRaw`SELECT 1 FROM "Run" WHERE id = ${runId} FOR NO KEY UPDATE`;
  const [taken] = await tx.$queryRaw<{ from: string; body: Letter }[]>`
    DELETE FROM "Letter" WHERE serial = (SELECT min(serial) FROM "Letter" WHERE "toRunId" = ${runId})
    RETURNING "runId" AS "from", body`;
  if (!taken) return null;
  if (taken.body.type !== "parent.begin") return { type: "letter", letter: taken.body };
  await insertChild(tx, taken.from, taken.body.birth);
  return { type: "run.start" };
}

async function insertChild(tx: Transaction, parentId: string, birth: Birth): Promise<void> {
  const { branch, ...inherited } = await tx.run.findUniqueOrThrow({
    where: { id: parentId },
    select: {
      orgId: true,
      projectId: true,
      projectType: true,
      branch: true,
      baseBranch: true,
      checkTimeoutSeconds: true,
      startedById: true,
      startedByName: true,
    },
  });
  const { context, sections } = await readSections(tx, parentId);
  const pick = (numbers: number[]) => numbers.flatMap((number) => sections[number - 1] ?? []);
  const allContext = [context, ...pick(birth.context).map(({ text }) => text)].join("\n\n");
  const brief = storableText(partBrief(pick(birth.sections), allContext, birth.carryOver));
  await insertRun(tx, birth.run, { ...inherited, parentId, brief, branch: `${branch}${birth.branchSuffix}` });
}
