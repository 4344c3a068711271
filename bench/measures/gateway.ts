import { execa } from "execa";
import type { Script } from "@/lib/scripted-model";
import { quote, say, shell } from "@/lib/scripted-model/steps";
import type { Measure } from "../measure";
import { AT_WORK } from "../support/project";
import { median, rounded, sample } from "../support/statistics";
import { withTeam } from "../support/team";

const SESSIONS = 3;
/** Within the turns that the role is allowed. */
const REQUESTS = 25;
const REQUEST_KILOBYTES = 60;

/** Takes a model's name. Prints the milliseconds from sending each request to its first piece of text. */
const CLIENT = `
const { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: key } = process.env;
const messages = [{ role: "user", content: "A line of a prompt. ".repeat(${REQUEST_KILOBYTES * 50}) }];
const body = JSON.stringify({ model: process.argv[1], max_tokens: 100, stream: true, messages });
const headers = { "x-api-key": key, "anthropic-version": "2023-06-01", "x-proofline-session": "direct", "x-proofline-role": "reviewer" };
const times = [];
function ask() {
  const sentAt = performance.now();
  require("node:http").request(url + "/v1/messages", { method: "POST", headers }, (response) => {
    let time;
    response.on("data", (chunk) => chunk.includes("text_delta") && (time ??= performance.now() - sentAt));
    response.on("end", () => times.push(time) < ${REQUESTS} ? setTimeout(ask, 50) : console.log("times:" + times.join(":")));
  }).end(body);
}
ask();`;

function timesIn(output = ""): number[] {
  return /times:([\d.:]+)/.exec(output)?.[1]?.split(":").map(Number) ?? [];
}

export const gateway: Measure = {
  name: "gateway",
  title: "Time that the gateway adds to a first token, median",
  method:
    `An agent's shell sends ${REQUESTS} requests of ${REQUEST_KILOBYTES} KB from its sandbox, in each of ${SESSIONS} runs, and ` +
    "times their first text. The same client then asks the model directly. The difference of the medians holds the " +
    "sandbox's relay, the checks of the request, and charging the budget in Postgres.",
  unit: "ms",
  target: { atMost: 10 },
  async take(shared) {
    const script: Script = {
      gather: ({ model }) => [shell(`node -e ${quote(CLIENT)} ${model}`), ...AT_WORK, say("Done.")],
      reviewer: () => [say("Done.")],
    };
    const rounds = await withTeam(await shared(), { script }, ({ api, model, startRun, until }) =>
      sample(SESSIONS, async (index) => {
        const printed = () => timesIn(model.sessions("gather")[index]?.transcript);
        await api.cancelRun((await until((await startRun()).id, () => printed().length > 0)).id);
        const env = { ANTHROPIC_BASE_URL: model.url, ANTHROPIC_API_KEY: model.key };
        const { stdout } = await execa(process.execPath, ["-e", CLIENT, "direct"], { env, extendEnv: false });
        return { through: printed(), direct: timesIn(stdout) };
      }),
    );
    const through = median(rounds.flatMap((round) => round.through));
    const direct = median(rounds.flatMap((round) => round.direct));
    return { value: through - direct, detail: `${rounded(through)} ms through it, and ${rounded(direct)} ms without.` };
  },
};
