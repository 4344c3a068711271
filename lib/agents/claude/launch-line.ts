import type { CliPaths, LaunchLine, LaunchSpec, Program } from "../adapter";
import { plainSchema } from "../answers/output-schema";
import { NO_TIMEOUT_MS } from "../no-timeout";
import { notACommand } from "../not-a-command";

const TOOLS = "Bash,Read,Edit,Write,Glob,Grep";

export function claudeProgram({ cli }: CliPaths): Program {
  return { command: `${cli}/claude`, args: [] };
}

export function claudeLaunchLine(spec: LaunchSpec): LaunchLine {
  const { model, prompt, outputSchema, resumeId, gateway, paths, corrections } = spec;
  return {
    ...claudeProgram(paths),
    args: [
      "--print",
      "--output-format=stream-json",
      "--verbose",
      `--model=${model}`,
      `--json-schema=${JSON.stringify(plainSchema(outputSchema))}`,
      `--tools=${TOOLS}`,
      // Our sandbox is the boundary, and nobody is there to answer a question.
      "--permission-mode=bypassPermissions",
      ...(corrections.allowTools ? [`--allowedTools=${TOOLS}`] : []),
      // Together these keep out the repository's hooks, settings, MCP servers, skills and CLAUDE.md.
      "--safe-mode",
      "--setting-sources=",
      "--strict-mcp-config",
      "--disable-slash-commands",
      ...(resumeId === null ? [] : [`--resume=${resumeId}`]),
    ],
    env: {
      ANTHROPIC_BASE_URL: gateway.url,
      ANTHROPIC_API_KEY: gateway.token,
      DISABLE_AUTOUPDATER: "1",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      // The engine decides when to try again; the CLI would wait for minutes and say nothing.
      CLAUDE_CODE_MAX_RETRIES: "0",
      CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK: "1",
      // Otherwise `@path` in a prompt is replaced by that file.
      CLAUDE_CODE_DISABLE_FILE_MENTIONS: "1",
      // A command left in the background would start another turn after the answer.
      CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
      API_TIMEOUT_MS: String(NO_TIMEOUT_MS),
      BASH_DEFAULT_TIMEOUT_MS: String(NO_TIMEOUT_MS),
      BASH_MAX_TIMEOUT_MS: String(NO_TIMEOUT_MS),
    },
    stdin: notACommand(prompt),
    homeFiles: {},
  };
}
