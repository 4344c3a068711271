export interface CallCounts {
  made: number;
  worked: number;
  /** Those that the CLI itself would not carry out. */
  refused: number;
}

export const NO_CALLS: CallCounts = { made: 0, worked: 0, refused: 0 };

export function sumOfCalls(one: CallCounts, other: CallCounts): CallCounts {
  return { made: one.made + other.made, worked: one.worked + other.worked, refused: one.refused + other.refused };
}

/**
 * Whether a judge saw nothing of what it set out to look at. One that calls no tool judges from its prompt, and one
 * that rejects the work after a failing command may be right. `approves` is true too where it gave no verdict.
 */
export function judgedBlind({ made, worked, refused }: CallCounts, approves: boolean): boolean {
  return made > 0 && worked === 0 && (approves || refused > 0);
}
