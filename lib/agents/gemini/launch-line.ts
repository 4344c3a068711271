import type { CliPaths, Corrections, LaunchLine, LaunchSpec, Program } from "../adapter";
import { NO_TIMEOUT_MS } from "../no-timeout";
import { notACommand } from "../not-a-command";
import { escapeMentions } from "./escape-mentions";

/** Nothing of the repository's is loaded, nothing but the gateway is called, and the engine decides about retries. */
const settings = ({ allowTools }: Corrections): object => ({
  security: { auth: { selectedType: "gemini-api-key" } },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, maxAttempts: 1, retryFetchErrors: false },
  model: { requestTimeoutMs: NO_TIMEOUT_MS },
  context: {
    fileFiltering: {
      // Otherwise `@word` in a prompt is replaced by any file whose name holds that word.
      enableRecursiveFileSearch: false,
      // Its file tools refuse to read what either file lists.
      respectGitIgnore: !allowTools,
      respectGeminiIgnore: !allowTools,
    },
  },
  advanced: { ignoreLocalEnv: true },
  hooksConfig: { enabled: false },
  skills: { enabled: false },
  experimental: { enableAgents: false },
  tools: {
    shell: { enableInteractiveShell: false, inactivityTimeout: NO_TIMEOUT_MS / 1000 },
    exclude: ["google_web_search", "web_fetch", "invoke_agent", "activate_skill", "enter_plan_mode", "update_topic"],
  },
});

export function geminiProgram({ cli, node }: CliPaths): Program {
  // It would otherwise start a second Node, only to give that one a larger heap.
  return { command: node, args: [`${cli}/bundle/gemini.js`], env: { GEMINI_CLI_NO_RELAUNCH: "true" } };
}

/** Gemini CLI has no structured output: the schema in the prompt is all that its model gets. */
export function geminiLaunchLine(spec: LaunchSpec): LaunchLine {
  const { model, prompt, resumeId, gateway, paths, workspaceEntries, corrections } = spec;
  const { command, args, env } = geminiProgram(paths);
  return {
    command,
    args: [
      ...args,
      "--output-format=stream-json",
      `--model=${model}`,
      "--approval-mode=yolo",
      // Never GEMINI_CLI_TRUST_WORKSPACE in its place: that runs the commands in the repository's settings.
      "--skip-trust",
      "--extensions=none",
      ...corrections.directories.map((directory) => `--include-directories=${directory}`),
      ...(resumeId === null ? [] : [`--resume=${resumeId}`]),
    ],
    env: { ...env, GOOGLE_GEMINI_BASE_URL: gateway.url, GEMINI_API_KEY: gateway.token },
    stdin: escapeMentions(notACommand(prompt), workspaceEntries),
    homeFiles: { ".gemini/settings.json": JSON.stringify(settings(corrections)) },
  };
}
