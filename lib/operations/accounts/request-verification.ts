import { AppError } from "@/lib/contracts/errors";
import { rateLimit } from "@/lib/platform/rate-limit";
import type { Actor } from "../access";
import { getAccount } from "./get-account";
import { mailLink } from "./links";

const requests = rateLimit({
  name: "verification",
  attempts: 5,
  perSeconds: 3600,
  refusal: "You have asked for too many links.",
});

export async function requestVerification(actor: Actor): Promise<void> {
  const account = await getAccount(actor);
  if (account.verification === "verified") throw new AppError("conflict", "Your address is verified already.");
  await requests.take(actor.id);
  await mailLink("verify", account);
}
