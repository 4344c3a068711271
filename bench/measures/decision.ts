import type { Measure } from "../measure";
import type { Product } from "../support/product";
import { AT_WORK, buildingInTasks } from "../support/project";
import { median, rounded, sample } from "../support/statistics";
import { withTeam } from "../support/team";

const [FEW, MANY] = [50, 500];
const ROUNDS = 60;

type Decide = (round: number) => Promise<number>;

export const decision: Measure = {
  name: "decision",
  title: "One decision in a run of 500 tasks ÷ in a run of 50",
  method:
    "Two runs are each at work on their first task. In turn, each is told to change its last task's workflow, " +
    `${ROUNDS} times. That is a whole decision: lock, load, every rule, write, commit. The medians of the requests' times.`,
  unit: "×",
  target: { atMost: 3 },
  async take(shared) {
    const product = await shared();
    const rounds = await withRunOf(product, FEW, (inFew) =>
      withRunOf(product, MANY, (inMany) =>
        sample(ROUNDS, async (round) => ({ few: await inFew(round), many: await inMany(round) })),
      ),
    );
    const [few, many] = [median(rounds.map((round) => round.few)), median(rounds.map((round) => round.many))];
    return { value: many / few, detail: `${rounded(few)} ms with ${FEW} tasks, and ${rounded(many)} ms with ${MANY}.` };
  },
};

function withRunOf<Result>(product: Product, tasks: number, use: (decide: Decide) => Promise<Result>): Promise<Result> {
  const script = { ...buildingInTasks(tasks), executor: () => AT_WORK };
  return withTeam(product, { script }, async ({ api, model, startRun, until }) => {
    const { id } = await until((await startRun()).id, () => model.sessions("executor").length > 0);
    return use(async (round) => {
      const askedAt = performance.now();
      await api.changeTask(id, `T${tasks}`, { workflow: round % 2 === 0 ? "crew" : "solo" });
      return performance.now() - askedAt;
    });
  });
}
