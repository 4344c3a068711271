import { signIn } from "next-auth/react";
import type { Credentials } from "@/lib/contracts/accounts";
import { AppError } from "@/lib/contracts/errors";

/** Signs in, then loads `path` afresh, so that nothing read for an earlier account stays in memory. */
export async function enter({ email, password }: Credentials, path: string): Promise<void> {
  const result = await signIn("credentials", { email, password, redirect: false });
  if (!result?.ok || result.error) throw new AppError("invalid", result?.error ?? "Signing in failed. Try again.");
  location.assign(path);
}
