import type { PreviewPhase } from "./previews";
import type { ProviderTest } from "./provider-health";
/**
 * The phases that belong to a project or an organisation, and to no run: what each is asked, and what it brings back.
 * Every member of the organisation can read both.
 */
export interface StandalonePhases {
  provider_test: ProviderTest;
  preview: PreviewPhase;
  environment: { spec: { projectId: string; afresh: boolean }; result: { advice: string } };
}

export type StandaloneKind = keyof StandalonePhases;
export type StandaloneSpec<Kind extends StandaloneKind> = StandalonePhases[Kind]["spec"];
export type StandaloneResult<Kind extends StandaloneKind> = StandalonePhases[Kind]["result"];

export interface StandaloneView<Kind extends StandaloneKind = StandaloneKind> {
  id: string;
  kind: Kind;
  status: "queued" | "running" | "passed" | "failed" | "cancelled";
  spec: StandaloneSpec<Kind>;
  /** A phase may publish one while it is still running. */
  result: StandaloneResult<Kind> | null;
  /** A sentence on how it ended. */
  summary: string | null;
  queuedAt: string;
  endedAt: string | null;
}
