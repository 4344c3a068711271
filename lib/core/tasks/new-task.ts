import type { Task } from "../state";

/** What a plan says of a task. */
export type TaskOutline = Pick<
  Task,
  | "id"
  | "milestoneId"
  | "title"
  | "description"
  | "complexity"
  | "dependsOn"
  | "expectedFiles"
  | "existingFiles"
  | "changesTests"
  | "criteria"
>;

export function newTask(key: string, outline: TaskOutline): Task {
  return {
    ...outline,
    key,
    position: 0,
    status: "pending",
    agreedTests: [],
    attempts: 0,
    failures: [],
    blockedAnswers: 0,
    authors: [],
    setback: null,
    narrowedTo: null,
    guidance: [],
    work: null,
    commit: null,
    skipReason: null,
    takenOverBy: null,
    workflowChoice: null,
  };
}
