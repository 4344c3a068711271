/** Each token is in exactly one of these, whichever way its vendor reports it. */
export interface TokenUsage {
  /** Fresh input only. */
  input: number;
  cacheRead: number;
  cacheWrite: number;
  /** Reasoning included. */
  output: number;
}

export const NO_USAGE: TokenUsage = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 };

export function promptTokens(usage: TokenUsage): number {
  return usage.input + usage.cacheRead + usage.cacheWrite;
}

export function totalTokens(usage: TokenUsage): number {
  return promptTokens(usage) + usage.output;
}
