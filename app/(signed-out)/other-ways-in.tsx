import type { ReactNode } from "react";
import { signInProviders } from "@/app/_auth/providers";
import { ProviderButtons } from "./provider-buttons";

/** Only ids and names go to the browser: a provider also holds its client secret. */
export function OtherWaysIn({ returnTo }: { returnTo: string }): ReactNode {
  return <ProviderButtons providers={signInProviders().map(({ id, name }) => ({ id, name }))} returnTo={returnTo} />;
}
