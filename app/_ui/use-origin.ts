import { useSyncExternalStore } from "react";

const neverChanges = () => () => {};

/** Null on the server, and until the page is interactive. */
export function useOrigin(): string | null {
  return useSyncExternalStore(
    neverChanges,
    () => location.origin,
    () => null,
  );
}
