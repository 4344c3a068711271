import type { PartsChange } from "@/lib/contracts/parts";
import type { Person } from "../state";

export type PartsCommand =
  | { type: "parts.edit"; by: Person; checkpointId: string; change: PartsChange }
  | { type: "parts.approve"; by: Person; approved: boolean };
