import type { AgentAdapter, AgentEvent } from "@/lib/agents/adapter";
import type { Freezer } from "./freezer";

export const COMMAND_MINUTES = 10;

/** `frozen_command`: the timeout that the agent gave it ran out, perhaps only because of a freeze. */
export type CommandTrouble = "long_command" | "frozen_command";

interface CommandTimer {
  follow(event: AgentEvent): void;
  close(): void;
}

/** Times an agent's tool calls by the session's clock, in its CLI's place. */
export function timeCommands(
  { waitsForCommands, commandTimeout }: AgentAdapter,
  freezer: Freezer,
  onTrouble: (trouble: CommandTrouble) => void,
): CommandTimer {
  const open = new Map<string, { thaws: number; cancel: () => void }>();

  function begin(callId: string): void {
    const cancel = freezer.at(freezer.now() + COMMAND_MINUTES * 60_000, () => onTrouble("long_command"));
    open.set(callId, { thaws: freezer.thaws, cancel });
  }

  function end(callId: string, output: string): void {
    const call = open.get(callId);
    open.delete(callId);
    call?.cancel();
    if (call && freezer.thaws > call.thaws && commandTimeout?.test(output)) onTrouble("frozen_command");
  }

  return {
    follow(event) {
      if (event.type === "tool.started" && waitsForCommands && !open.has(event.callId)) begin(event.callId);
      if (event.type === "tool.ended") end(event.callId, event.output);
    },
    close: () => open.forEach(({ cancel }) => cancel()),
  };
}
