import type { CheckpointAnswer, CheckpointView } from "@/lib/contracts/runs";

export interface Answering {
  checkpoint: CheckpointView;
  busy: boolean;
  onAnswer: (answer: CheckpointAnswer) => void;
}
