import { expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import { handle } from "@/test/web";

test("health needs no sign-in, and answers 200 only once a worker has reported in", async () => {
  const health = async () => {
    const response = await handle(new Request(`${config().url}/api/health`));
    return { status: response.status, ...(await response.json()) };
  };

  expect(await health()).toMatchObject({ status: 503, ok: false, database: true, worker: false });
  await acrossOrganisations((tx) => tx.worker.create({ data: { id: "worker", seenAt: new Date() } }));
  expect(await health()).toEqual({ status: 200, ok: true, database: true, queue: true, worker: true });
});
