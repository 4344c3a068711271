import { isAppError } from "@/lib/contracts/errors";
import { newId } from "@/lib/platform/ids";
import type { Measure } from "../measure";
import type { Product } from "../support/product";
import { AT_WORK, buildingInTasks } from "../support/project";
import { median, rounded, sample } from "../support/statistics";
import { withTeam } from "../support/team";

const [FEW, MANY] = [50, 500];
const ROUNDS = 60;

/** The times of a request that decides, and of one that is refused just before it would. */
type Decide = (round: number) => Promise<{ whole: number; refused: number }>;

export const decision: Measure = {
  name: "decision",
  title: "One decision in a run of 500 tasks ÷ in a run of 50",
  method:
    "Two runs are each at work on their first task. In turn, each is told to change its last task's workflow, " +
    `${ROUNDS} times. That is a whole decision: lock, load, every rule, write, commit. From the medians of the ` +
    "requests' times, that of the same request to a run that does not exist is taken off: HTTP and authentication.",
  unit: "×",
  target: { atMost: 3 },
  async take(shared) {
    const product = await shared();
    const rounds = await withRunOf(product, FEW, (inFew) =>
      withRunOf(product, MANY, (inMany) =>
        sample(ROUNDS, async (round) => ({ few: await inFew(round), many: await inMany(round) })),
      ),
    );
    const around = median(rounds.flatMap(({ few, many }) => [few.refused, many.refused]));
    const few = median(rounds.map((round) => round.few.whole)) - around;
    const many = median(rounds.map((round) => round.many.whole)) - around;
    return {
      value: many / few,
      detail: `${rounded(few)} ms with ${FEW} tasks, and ${rounded(many)} ms with ${MANY}, after taking off ${rounded(around)} ms.`,
    };
  },
};

function withRunOf<Result>(product: Product, tasks: number, use: (decide: Decide) => Promise<Result>): Promise<Result> {
  const script = { ...buildingInTasks(tasks), executor: () => AT_WORK };
  return withTeam(product, { script }, async ({ api, model, startRun, until }) => {
    const { id } = await until((await startRun()).id, () => model.sessions("executor").length > 0);
    return use(async (round) => {
      const change = (runId: string) =>
        api.changeTask(runId, `T${tasks}`, { workflow: round % 2 === 0 ? "crew" : "solo" });
      return {
        refused: await timeOf(() => change(newId("run")).catch(unlessNotFound)),
        whole: await timeOf(() => change(id)),
      };
    });
  });
}

async function timeOf(request: () => Promise<unknown>): Promise<number> {
  const askedAt = performance.now();
  await request();
  return performance.now() - askedAt;
}

function unlessNotFound(error: unknown): void {
  if (!isAppError(error) || error.code !== "not_found") throw error;
}
