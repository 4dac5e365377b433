/** The first Ctrl-C ends the work in good order; a second ends the process. */
export function interruptSignal(): AbortSignal {
  const abort = new AbortController();
  let firstAt = Infinity;
  for (const name of ['SIGINT', 'SIGTERM']) {
    process.on(name, () => {
      // npx passes on a signal that the terminal has already sent to us.
      if (Date.now() - firstAt > 500) process.exit(3);
      firstAt = Math.min(firstAt, Date.now());
      abort.abort();
    });
  }
  return abort.signal;
}
