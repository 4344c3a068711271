import { posix } from "node:path";
import type { Corrections } from "@/lib/agents/adapter";
import type { Cause } from "@/lib/agents/symptoms";
import { CLI_NAMES, VENDOR_NAMES } from "@/lib/contracts/words";
import { mendDirectories } from "@/lib/sessions/mend-directories";
import { CHECKS, ENV, HOME, type Session } from "@/lib/sessions/session";
import { REPAIR_PROMPTS } from "./follow-ups";
import type { MeteredModel, Question } from "./request";
import { runQuietly } from "./start-cli";

/** Besides a CLI's own errors: the provider will not take a conversation, or a judge's every tool call failed. */
export interface Fault {
  cause: Cause | "history_refused" | "tools_failed";
  path?: string;
}

/** All that a remedy can change about a launch. Nothing in it reaches the sandbox's mounts or its network. */
export interface Setup extends MeteredModel {
  spareModels: readonly MeteredModel[];
  corrections: Corrections;
}

export interface Remedy {
  /** What went wrong and what is done about it, for people. */
  account: string;
  /** What the agent is told. */
  note: string;
  conversation: "continued" | "summarised" | "dropped";
  setup?: Partial<Setup>;
  mend?(session: Session): Promise<unknown>;
}

type Prescription = (context: { question: Question; setup: Setup; fault: Fault; cli: string }) => Remedy | null;

const withSummary = (what: string): Remedy => ({
  account: `${what} Started a new one, with the same files and a summary.`,
  note: "",
  conversation: "summarised",
});

const REMEDIES: Record<Fault["cause"], Prescription> = {
  outside_workspace({ question, setup: { corrections }, fault, cli }) {
    const directory = ownDirectoryOf(question, fault.path ?? "");
    if (!directory || corrections.directories.includes(directory)) return null;
    return {
      account: `${cli} would not use a path outside the workspace. Started it again with ${directory}, which is the session's own.`,
      note: REPAIR_PROMPTS.directoryIncluded(directory),
      conversation: "continued",
      setup: { corrections: { ...corrections, directories: [...corrections.directories, directory] } },
    };
  },

  // Trusting the directory outright would load the repository's own settings.
  untrusted_directory: ({ cli }) => ({
    account: `${cli} did not trust the workspace. Made it a git repository again, and started it once more.`,
    note: "",
    conversation: "continued",
    mend: (session) => runQuietly(session, { command: "git", args: ["init", "--quiet"] }),
  }),

  permission_denied({ setup: { corrections }, cli }) {
    if (corrections.allowTools) return null;
    return {
      account: `${cli} denied one of its own tools. Started it again with its tools allowed by name.`,
      note: REPAIR_PROMPTS.toolsAllowed,
      conversation: "continued",
      setup: { corrections: { ...corrections, allowTools: true } },
    };
  },

  unknown_model({ question, setup }) {
    const [next, ...spareModels] = setup.spareModels;
    if (!next) return null;
    return {
      account: `${VENDOR_NAMES[question.provider.vendor]} does not know the model ${setup.model}. Went on with ${next.model}.`,
      note: "",
      conversation: "continued",
      setup: { ...next, spareModels },
    };
  },

  full_context: () => withSummary("The conversation filled the model's context."),
  lost_session: ({ cli }) => withSummary(`${cli} could not load its earlier conversation.`),
  history_refused: () =>
    withSummary("The provider refused the earlier conversation, as after a change of key or model."),

  tools_failed: ({ setup: { corrections } }) => ({
    account:
      "Every tool call failed, so the verdict does not count. Checked the session's directories, and asked afresh with the tools allowed.",
    note: REPAIR_PROMPTS.toolsFailed,
    conversation: "dropped",
    setup: { corrections: { ...corrections, allowTools: true } },
    mend: mendDirectories,
  }),
};

/** Null where nothing that may be done would help. */
export function remedyFor(question: Question, setup: Setup, fault: Fault): Remedy | null {
  return REMEDIES[fault.cause]({ question, setup, fault, cli: CLI_NAMES[question.provider.vendor] });
}

function ownDirectoryOf({ launch }: Question, path: string): string | undefined {
  const own = [CHECKS, "/tmp", HOME, ENV, ...(launch?.mounts ?? []).map(({ target }) => target)];
  return own.find((directory) => `${posix.normalize(path)}/`.startsWith(`${directory}/`));
}
