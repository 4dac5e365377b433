const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGBREAK'];

let interrupt: AbortSignal | undefined;

/** The first Ctrl-C ends the work in good order; a second ends the process. */
export function interruptSignal(): AbortSignal {
  if (interrupt) return interrupt;
  const abort = new AbortController();
  let firstAt = Infinity;
  for (const name of SIGNALS) {
    process.on(name, () => {
      // npx passes on a signal that the terminal has already sent to us.
      if (Date.now() - firstAt > 500) process.exit(3);
      firstAt = Math.min(firstAt, Date.now());
      abort.abort();
    });
  }
  return (interrupt = abort.signal);
}

/** For work that has no partial result. Unlike dying of the signal, an exit removes the temporary files. */
export function exitOnInterrupt(): void {
  interruptSignal().addEventListener('abort', () => process.exit(3));
}
