import type { ZodType } from "zod";
import type { Symptom } from "./symptoms";

/** A vendor's format ends here. */
export type AgentEvent =
  | { type: "started"; resumeId: string }
  /** Any piece of what the model says, with its line ends. */
  | { type: "text"; text: string }
  /** `subject` is the command, or the file. */
  | { type: "tool.started"; callId: string; name: string; subject: string }
  | { type: "tool.ended"; callId: string; ok: boolean; output: string }
  /** The CLI's own reason for not carrying out a call. Never what a tool printed. */
  | { type: "tool.refused"; reason: string }
  | { type: "unreadable"; line: string }
  | AgentEnding;

export type AgentEnding =
  /** The model's claim, not evidence, and not yet known to hold any JSON. */
  | { type: "answered"; text: string }
  /** `request`: a model request failed, and only the gateway knows why. `cli`: it broke, or never said how it ended. */
  | { type: "failed"; trouble: "work" | "request" | "cli"; detail: string };

export interface CliPaths {
  cli: string;
  node: string;
}

/** What repairs have changed. These lift the CLI's own restrictions, inside a sandbox that stays as it is. */
export interface Corrections {
  /** The session's own, outside the workspace, that the CLI's file tools may use. */
  directories: readonly string[];
  allowTools: boolean;
}

export interface LaunchSpec {
  model: string;
  prompt: string;
  /** An object at its root: no vendor takes a union there. */
  outputSchema: ZodType;
  resumeId: string | null;
  gateway: { url: string; token: string };
  /** As the sandbox sees them. `cli` is the folder of the adapter's package, and `node` is ours, not the project's. */
  paths: CliPaths & { workspace: string; home: string };
  corrections: Corrections;
  /** The names in the workspace's top folder. */
  workspaceEntries: readonly string[];
}

export interface Program {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

export interface LaunchLine extends Program {
  env: Record<string, string>;
  stdin: string;
  /** To be written first, by path within the home folder. */
  homeFiles: Record<string, string>;
}

export interface AgentAdapter {
  /** The npm package that holds the CLI for this machine. */
  packageName: string;
  /** The command that starts the CLI, before any option. */
  program(paths: CliPaths): Program;
  /** Starts nothing. The result holds the session's token, never a provider key. */
  launchLine(spec: LaunchSpec): LaunchLine;
  /**
   * Never throws on what the CLI prints: a line that makes no sense becomes `unreadable`.
   * Ends with exactly one `answered` or `failed`, even when the output is cut off.
   */
  read(output: AsyncIterable<Uint8Array>, onLine?: (line: string) => void): AsyncIterable<AgentEvent>;
  /** The errors of its own that a repair can mend. */
  symptoms: readonly Symptom[];
  /** Whether the agent can do nothing else until a command ends. */
  waitsForCommands: boolean;
  /** For a CLI whose agent can give a command a timeout of its own: how the command's result says that it ran out. */
  commandTimeout?: RegExp;
  /** For a CLI that prints the model's text in pieces: the field of a record that holds one. */
  deltaField?(record: unknown): string | undefined;
  /** For a CLI whose output hides that a command failed: one distinct text for each that this model request reports. */
  failedCommands?(request: unknown): string[];
  /** What a resume needs from the home folder. */
  conversationPaths: readonly string[];
  /** Files of the repository that the CLI cannot be told to leave alone, by how their paths end. */
  filesToCover: readonly string[];
}

export function isEnding(event: AgentEvent): event is AgentEnding {
  return event.type === "answered" || event.type === "failed";
}
