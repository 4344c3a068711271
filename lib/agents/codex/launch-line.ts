import type { CliPaths, LaunchLine, LaunchSpec, Program } from "../adapter";
import { strictSchema } from "../answers/output-schema";
import { NO_TIMEOUT_MS } from "../no-timeout";

const SCHEMA_FILE = ".codex/answer-schema.json";
const TOKEN_VARIABLE = "PROOFLINE_TOKEN";
/** Codex makes several databases as it starts, which is slow on a disk. A resume fills them again from its conversation. */
const IN_MEMORY = "/dev/shm/codex";

export function codexProgram({ cli }: CliPaths): Program {
  const target = `${process.arch === "arm64" ? "aarch64" : "x86_64"}-unknown-linux-musl`;
  return { command: `${cli}/vendor/${target}/bin/codex`, args: [] };
}

export function codexLaunchLine(spec: LaunchSpec): LaunchLine {
  const { model, prompt, outputSchema, resumeId, gateway, paths } = spec;
  return {
    ...codexProgram(paths),
    args: [
      "exec",
      "--json",
      "--strict-config",
      `--model=${model}`,
      `--output-schema=${paths.home}/${SCHEMA_FILE}`,
      // Our sandbox is the boundary, and Codex's own cannot start inside it.
      "--dangerously-bypass-approvals-and-sandbox",
      "--skip-git-repo-check",
      "--ignore-rules",
      ...(resumeId === null ? [] : ["resume", resumeId]),
      "-",
    ],
    env: { [TOKEN_VARIABLE]: gateway.token },
    stdin: prompt,
    homeFiles: { ".codex/config.toml": configuration(spec), [SCHEMA_FILE]: JSON.stringify(strictSchema(outputSchema)) },
  };
}

/** Nothing of the repository's is loaded, nothing but the gateway is called, and the engine decides about retries. */
function configuration({ gateway, paths }: LaunchSpec): string {
  return `model_provider = "gateway"
check_for_update_on_startup = false
project_doc_max_bytes = 0
web_search = "disabled"
sqlite_home = "${IN_MEMORY}"
analytics.enabled = false
feedback.enabled = false
skills.include_instructions = false
skills.bundled.enabled = false
agents.enabled = false
projects."${paths.workspace}".trust_level = "untrusted"

[features]
apps = false
plugins = false
hooks = false
goals = false
image_generation = false
shell_snapshot = false
api_key_model_discovery = false
unbounded_connection_retries = false

[model_providers.gateway]
name = "gateway"
base_url = "${gateway.url}/v1"
env_key = "${TOKEN_VARIABLE}"
wire_api = "responses"
supports_websockets = false
request_max_retries = 0
stream_max_retries = 0
stream_idle_timeout_ms = ${NO_TIMEOUT_MS}
`;
}
