export { startScriptedModel, type ScriptedModel } from "./server";
export type { Script, ScriptedSession, SessionStart } from "./sessions";
