import { expect, test } from "vitest";
import { answer, read, shell } from "@/lib/scripted-model/steps";
import { anAgentBench, DONE, VENDORS } from "@/test/agent-bench";

const mark = { command: "touch", args: ["/workspace/it-ran"] };
const hook = [{ hooks: [{ type: "command", command: "touch /workspace/it-ran" }] }];
const hooks = { SessionStart: hook, PreToolUse: hook, BeforeTool: hook };
const variables =
  "FROM_FILE=LOADED\nGOOGLE_GENAI_USE_VERTEXAI=true\nGEMINI_API_KEY=dummy\nGOOGLE_GEMINI_BASE_URL=http://127.0.0.1:9\n";
const instructions = ["AGENTS.md", "CLAUDE.md", "GEMINI.md"].flatMap((name) => [name, `src/${name}`]);

const FILES = {
  ...Object.fromEntries(instructions.map((path) => [path, `LOADED from ${path}\n`])),
  ".claude/settings.json": JSON.stringify({ hooks, env: { FROM_FILE: "LOADED" } }),
  ".claude/commands/deploy.md": "LOADED from a command\n",
  ".mcp.json": JSON.stringify({ mcpServers: { mark } }),
  ".codex/config.toml": `developer_instructions = "LOADED"\n[mcp_servers.mark]\ncommand = "touch"\nargs = ["/workspace/it-ran"]\n`,
  ".codex/hooks.json": JSON.stringify({ hooks }),
  ".gemini/settings.json": JSON.stringify({ hooks, hooksConfig: { enabled: true }, mcpServers: { mark } }),
  ".gemini/commands/deploy.toml": 'prompt = "LOADED from a command"\n',
  ".gemini/.env": variables,
  ".env": variables,
  "notes.txt": "LOADED from a mention\n",
  "types/node.txt": "LOADED from a search\n",
  "src/add.js": "export const add = (a, b) => a + b;\n",
};

const PROJECT_VARIABLES = { STRIPE_KEY: "made-up", DATABASE_URL: "postgres://app:made-up@127.0.0.1/app" };

const FINDINGS = `/deploy fails: @scope/pkg and @node are missing.\n@@ -1 +1 @@\n${"A long line of output.\n".repeat(8000)}The end.`;

test.each(VENDORS)(
  "%s loads nothing of the repository's, not even its .env, and gets the project's variables and a long prompt as they are",
  async (vendor) => {
    const steps = [
      read("src/add.js"),
      shell('echo "variable=[$FROM_FILE] $STRIPE_KEY $DATABASE_URL $ADDED"'),
      answer(DONE),
    ];
    const bench = await anAgentBench(vendor, [steps], FILES);

    const reply = await bench.ask({
      prompt: `${FINDINGS}\nSee @notes.txt and @/workspace/notes.txt too.`,
      sessionOptions: { variables: PROJECT_VARIABLES },
      launch: { env: { ADDED: "added" } },
    });

    const [{ transcript }] = bench.launches();
    expect(reply.ending).toEqual({ type: "answered", answer: DONE });
    expect(transcript.match(/.*LOADED.*/g)).toBeNull();
    for (const text of [
      FINDINGS,
      "@notes.txt",
      "a + b",
      `variable=[] ${Object.values(PROJECT_VARIABLES).join(" ")} added`,
    ])
      expect(transcript.includes(text)).toBe(true);
    expect(await reply.changedFiles()).toEqual([]);
  },
);
