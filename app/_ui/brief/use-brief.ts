import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useTransition } from "react";
import { z } from "zod";
import { AppError } from "@/lib/contracts/errors";
import { DEFAULT_BUDGET_USD, MAX_BRIEF_LENGTH, type NewRun, newRunSchema } from "@/lib/contracts/runs";
import { autonomySchema, type Vendor } from "@/lib/contracts/words";
import { api } from "../api";
import { optionalNumber } from "../form";
import { queries } from "../queries";
import { type Draft, useDraft } from "./use-draft";

const briefDraftSchema = z.object({
  text: z.string(),
  autonomy: autonomySchema,
  usd: z.string(),
  tokens: z.string(),
  executor: z.string(),
  reviewer: z.string(),
});
type BriefDraft = z.infer<typeof briefDraftSchema>;

const BLANK: BriefDraft = {
  text: "",
  autonomy: "standard",
  usd: String(DEFAULT_BUDGET_USD),
  tokens: "",
  executor: "",
  reviewer: "",
};

export interface Brief extends Draft<BriefDraft> {
  /** Those with a key. Undefined until that is known. */
  vendors: Vendor[] | undefined;
  /** What keeps the run from starting, in a few words. */
  needs: string | null;
  /** Throws when the budget is not a valid one. */
  toRun: () => NewRun;
  /** Starts the run and goes to its page. */
  start: (projectId: string, run: NewRun) => Promise<void>;
  leaving: boolean;
}

function whatIsNeeded(text: string, vendors: Vendor[] | undefined): string | null {
  if (vendors?.length === 0) return "Needs a key";
  if (text.length > MAX_BRIEF_LENGTH) return `Longer than ${MAX_BRIEF_LENGTH.toLocaleString("en-US")} characters`;
  return text === "" ? "Needs a brief" : null;
}

function toRun({ text, autonomy, usd, tokens, executor, reviewer }: BriefDraft, vendors: Vendor[] = []): NewRun {
  const withKey = (chosen: string) => vendors.find((vendor) => vendor === chosen);
  const { data } = newRunSchema.safeParse({
    brief: text,
    autonomy,
    budget: { usd: optionalNumber(usd), tokens: optionalNumber(tokens) },
    vendors: { executor: withKey(executor), reviewer: withKey(reviewer) },
  });
  if (data) return data;
  throw new AppError("invalid", "Check the budget under Options: more than $0, up to $1,000,000, and whole tokens.");
}

/** A brief with its options, kept as a draft until its run has started. `place` tells one page's draft from another's. */
export function useBrief(orgId: string, place: string): Brief {
  const router = useRouter();
  const [leaving, leave] = useTransition();
  const draft = useDraft(`brief:${place}`, briefDraftSchema, BLANK);
  const vendors = useQuery(queries.providers(orgId)).data?.flatMap(({ vendor, key }) => (key ? [vendor] : []));
  return {
    ...draft,
    vendors,
    leaving,
    needs: whatIsNeeded(draft.value.text.trim(), vendors),
    toRun: () => toRun(draft.value, vendors),
    async start(projectId, run) {
      const { id } = await api.startRun(projectId, run);
      draft.discard();
      leave(() => router.push(`/runs/${id}`));
    },
  };
}
