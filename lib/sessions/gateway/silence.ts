import type { Clock } from "./types";

/** A model may think for minutes without sending a byte. */
const LONGEST_SILENCE_MINUTES = 10;

export interface Silence {
  /** Fires when the provider has sent nothing for too long. */
  tooLong: AbortSignal;
  heard(): void;
  close(): void;
}

export function watchSilence(clock: Clock): Silence {
  const tooLong = new AbortController();
  const giveUp = (): void => tooLong.abort(new Error(`it was silent for ${LONGEST_SILENCE_MINUTES} minutes`));
  const wait = (): (() => void) => clock.at(clock.now() + LONGEST_SILENCE_MINUTES * 60_000, giveUp);
  let cancel = wait();
  return {
    tooLong: tooLong.signal,
    heard() {
      cancel();
      cancel = wait();
    },
    close: () => cancel(),
  };
}
