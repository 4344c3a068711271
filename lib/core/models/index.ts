export { costOf } from "./cost";
export { DEFAULT_MODELS, modelsInTurn, resolveModel, type ResolvedModel } from "./resolve-model";
export { NO_USAGE, promptTokens, totalTokens, type TokenUsage } from "./usage";
