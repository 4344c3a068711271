import { launch } from "../launch/launch";

export function main(): Promise<void> {
  return launch("production");
}
