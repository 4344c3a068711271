const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

const parent = process.ppid;

/** Resolves on Ctrl-C or SIGTERM, or when npm is killed, after which nobody would know how to stop us. */
export function stopRequested(): Promise<void> {
  // Losing the terminal must not interrupt an orderly stop.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  return new Promise((resolve) => {
    // The listeners stay, because one Ctrl-C arrives twice: from the terminal, and passed on by npm.
    for (const signal of SIGNALS) process.on(signal, () => resolve());
    if (process.env.npm_execpath) setInterval(() => process.ppid !== parent && resolve(), 250);
  });
}
