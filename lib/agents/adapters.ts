import type { Vendor } from "@/lib/contracts/words";
import type { AgentAdapter } from "./adapter";
import { claudeLaunchLine } from "./claude/launch-line";
import { claudeTranslator } from "./claude/translator";
import { codexLaunchLine } from "./codex/launch-line";
import { codexTranslator } from "./codex/translator";
import { geminiLaunchLine } from "./gemini/launch-line";
import { geminiTranslator } from "./gemini/translator";
import { readEvents } from "./stream/read-events";

export const adapters: Record<Vendor, AgentAdapter> = {
  anthropic: {
    packageName: `@anthropic-ai/claude-code-linux-${process.arch}`,
    launchLine: claudeLaunchLine,
    read: (output) => readEvents(output, claudeTranslator()),
    conversationPaths: [".claude/projects"],
    filesToCover: [],
  },
  openai: {
    packageName: `@openai/codex-linux-${process.arch}`,
    launchLine: codexLaunchLine,
    read: (output) => readEvents(output, codexTranslator()),
    conversationPaths: [".codex/sessions"],
    filesToCover: [],
  },
  google: {
    packageName: "@google/gemini-cli",
    launchLine: geminiLaunchLine,
    read: (output) => readEvents(output, geminiTranslator()),
    conversationPaths: [".gemini/tmp", ".gemini/projects.json"],
    filesToCover: ["GEMINI.md", ".gemini/.env"],
  },
};
