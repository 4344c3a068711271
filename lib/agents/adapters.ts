import type { Vendor } from "@/lib/contracts/words";
import type { AgentAdapter } from "./adapter";
import { claudeLaunchLine, claudeProgram } from "./claude/launch-line";
import { claudeSymptoms } from "./claude/symptoms";
import { claudeTranslator } from "./claude/translator";
import { codexLaunchLine, codexProgram } from "./codex/launch-line";
import { codexSymptoms } from "./codex/symptoms";
import { codexTranslator } from "./codex/translator";
import { geminiFailedCommands } from "./gemini/failed-commands";
import { geminiLaunchLine, geminiProgram } from "./gemini/launch-line";
import { geminiSymptoms } from "./gemini/symptoms";
import { geminiDeltaField, geminiTranslator } from "./gemini/translator";
import { readEvents } from "./stream/read-events";

export const adapters: Record<Vendor, AgentAdapter> = {
  anthropic: {
    packageName: `@anthropic-ai/claude-code-linux-${process.arch}`,
    program: claudeProgram,
    launchLine: claudeLaunchLine,
    read: (output, onLine) => readEvents(output, claudeTranslator(), onLine),
    symptoms: claudeSymptoms,
    waitsForCommands: true,
    commandTimeout: /^Command timed out after /m,
    conversationPaths: [".claude/projects"],
    filesToCover: [],
  },
  openai: {
    packageName: `@openai/codex-linux-${process.arch}`,
    program: codexProgram,
    launchLine: codexLaunchLine,
    read: (output, onLine) => readEvents(output, codexTranslator(), onLine),
    symptoms: codexSymptoms,
    waitsForCommands: false,
    conversationPaths: [".codex/sessions"],
    filesToCover: [],
  },
  google: {
    packageName: "@google/gemini-cli",
    program: geminiProgram,
    launchLine: geminiLaunchLine,
    read: (output, onLine) => readEvents(output, geminiTranslator(), onLine),
    symptoms: geminiSymptoms,
    waitsForCommands: true,
    deltaField: geminiDeltaField,
    failedCommands: geminiFailedCommands,
    conversationPaths: [".gemini/tmp", ".gemini/projects.json"],
    filesToCover: ["GEMINI.md", ".gemini/.env"],
  },
};
