const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGBREAK'];

let interrupt: AbortSignal | undefined;

/** The first Ctrl-C aborts the returned signal so that the work can stop cleanly. A second one ends the process. */
export function interruptSignal(): AbortSignal {
  if (interrupt) return interrupt;
  const abort = new AbortController();
  let firstAt = Infinity;
  for (const name of SIGNALS) {
    process.on(name, () => {
      // npx forwards a signal that the terminal has already sent to us, so a quick repeat does not count as a second.
      if (Date.now() - firstAt > 500) process.exit(3);
      firstAt = Math.min(firstAt, Date.now());
      abort.abort();
    });
  }
  return (interrupt = abort.signal);
}

/**
 * Exits on the first interrupt, for work that has no partial result. Exiting removes the temporary files, which being
 * killed by the signal would not.
 */
export function exitOnInterrupt(): void {
  interruptSignal().addEventListener('abort', () => process.exit(3));
}
