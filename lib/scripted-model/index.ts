export { startScriptedModel, type ScriptedModel } from "./server";
export type { Script, SessionStart } from "./sessions";
