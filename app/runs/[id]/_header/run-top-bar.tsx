import { FileDiff, MessageSquare, PanelTop } from "lucide-react";
import type { ReactNode } from "react";
import type { Command } from "@/app/_ui/palette/commands";
import { TopBar } from "@/app/_ui/top-bar";
import { useCan } from "@/app/_ui/use-can";
import { awaitedReview, openReview } from "../_review/review-screen";
import { useRun } from "../_run/run-context";
import { tabName } from "../_run/run-tabs";
import { goTo, tabsOf, useAddress } from "../_run/use-address";
import { hasEnded } from "../_run/words";
import { useRunControls } from "./use-run-controls";

export function RunTopBar(): ReactNode {
  const { orgId, project, title } = useRun();
  const crumbs = [{ label: project.name, href: `/projects/${project.id}` }, { label: title }];
  return <TopBar orgId={orgId} crumbs={crumbs} commands={[{ heading: "This run", commands: useRunCommands() }]} />;
}

function useRunCommands(): Command[] {
  const run = useRun();
  const { review } = useAddress();
  const controls = useRunControls();
  const mayChat = useCan(run.orgId, "run.chat") && !hasEnded(run) && !review;
  const mayReview = useCan(run.orgId, "run.review") && (awaitedReview(run) || run.headCommit !== run.baseCommit);

  const commands = [
    mayChat && { id: "chat", label: "Write to the lead", icon: MessageSquare, run: focusChat },
    mayReview && { id: "review", label: "Review the changes", icon: FileDiff, run: () => openReview(run) },
    ...(controls ? [controls.resume, ...controls.pauses, controls.cancel] : []),
    ...tabsOf(run).map((tab) => ({ id: tab, label: `Show ${tabName(tab)}`, icon: PanelTop, run: () => goTo({ tab }) })),
  ];
  return commands.flatMap((command) => command || []);
}

function focusChat(): void {
  document.getElementById("message")?.focus();
}
