import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Api, createApi } from "@/lib/client/api";
import { isAppError } from "@/lib/contracts/errors";
import type { ScriptedModel } from "@/lib/scripted-model";
import type { Cluster } from "./cluster";

const RETRY_MS = 300;
const MAX_TRIES = 400;

/** An organisation whose requests go to the two web processes in turn, as behind a load balancer. */
export interface Tenant {
  orgId: string;
  token: string;
  nextApi(): Api;
  /** Asks again until a server answers, so `request` must be safe to repeat. */
  call<Answer>(request: (api: Api) => Promise<Answer>): Promise<Answer>;
}

export async function signUpTenant({ webs }: Cluster, model: ScriptedModel): Promise<Tenant> {
  const account = { name: "Chaos", email: `${randomUUID()}@example.com`, password: randomUUID() };
  await createApi({ baseUrl: webs[0].url }).signUp(account);
  const { token } = await createApi({ baseUrl: webs[1].url }).createToken(account);
  let turn = 0;
  const nextApi = () => createApi({ baseUrl: webs[turn++ % 2 ? 1 : 0].url, token });

  async function call<Answer>(request: (api: Api) => Promise<Answer>): Promise<Answer> {
    for (let tries = 1; ; tries += 1) {
      try {
        return await request(nextApi());
      } catch (error) {
        const mayPass = isAppError(error) && (error.code === "internal" || error.code === "rate_limited");
        if (!mayPass || tries === MAX_TRIES) throw error;
        await sleep(RETRY_MS);
      }
    }
  }

  const { id: orgId } = await call((api) => api.createOrganisation({ name: "Chaos" }));
  // Codex is the CLI that needs the least processor time.
  await call((api) => api.setProvider(orgId, "openai", { apiKey: model.key, baseUrl: model.url }));
  return { orgId, token, nextApi, call };
}
