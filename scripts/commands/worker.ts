import { launchAlone } from "../launch/launch-alone";

export function main(): Promise<void> {
  return launchAlone("worker");
}
