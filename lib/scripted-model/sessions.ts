import type { IncomingHttpHeaders } from "node:http";
import { agentRoleSchema, type AgentRole, type Vendor } from "@/lib/contracts/words";
import { textAt } from "@/lib/core/models/wire-json";
import { say, type Step } from "./steps";
import { isEnding, textOf, type Asked } from "./wires/wire";

/** One launch of a CLI, as its first request shows it. */
export interface SessionStart {
  role: AgentRole;
  task: string | null;
  /** How many launches of this role came before: for this task, where the role works on one. */
  nth: number;
  vendor: Vendor;
  model: string;
  /** All the text of the first request: the CLI's instructions, any resumed conversation, and the prompt. */
  prompt: string;
}

export interface ScriptedSession extends SessionStart {
  steps: Step[];
  turns: number;
  /** All the text of the latest request, tool results included. */
  transcript: string;
}

export type Script = Partial<Record<AgentRole, (session: SessionStart) => Step[]>>;

const TASK_ROLES: AgentRole[] = ["executor", "reviewer", "security"];

/** Tells launches apart by the gateway's attribution headers, and keeps each one's place in its script. */
export class Sessions {
  private readonly byId = new Map<string, ScriptedSession>();

  constructor(private readonly script: Script) {}

  of(role: AgentRole, task?: string | null): ScriptedSession[] {
    return [...this.byId.values()].filter(
      (found) => found.role === role && (task === undefined || found.task === task),
    );
  }

  /** Throws when the script has nothing for this request. */
  nextStep(headers: IncomingHttpHeaders, vendor: Vendor, asked: Asked): Step {
    const session = this.byId.get(textAt(headers, "x-proofline-session")) ?? this.begin(headers, vendor, asked);
    const last = session.steps.at(-1);
    if (!last) throw new Error(`The script for the ${session.role} has no steps.`);
    // A request without tools is the CLI's own errand, or a role that has none: it uses up no step.
    if (asked.tools.length === 0) return isEnding(last.action) ? last : say("ok");
    session.transcript = asked.text;
    // Claude Code gives its structured answer through a tool, and then takes one more turn.
    return session.steps[session.turns++] ?? (last.action.type === "answer" ? say(textOf(last.action)) : last);
  }

  private begin(headers: IncomingHttpHeaders, vendor: Vendor, { model, text }: Asked): ScriptedSession {
    const id = textAt(headers, "x-proofline-session");
    const role = agentRoleSchema.safeParse(headers["x-proofline-role"]).data;
    if (!id || !role) throw new Error("A request came without x-proofline-session and x-proofline-role.");
    const stepsFor = this.script[role];
    if (!stepsFor) throw new Error(`The script has no ${role}.`);

    const task = textAt(headers, "x-proofline-task") || null;
    const nth = this.of(role, TASK_ROLES.includes(role) ? task : undefined).length;
    const start = { role, task, nth, vendor, model, prompt: text };
    const session = { ...start, steps: stepsFor(start), turns: 0, transcript: text };
    this.byId.set(id, session);
    return session;
  }
}
