const steps: (() => void)[] = [];

function runSteps(): void {
  for (let step = steps.pop(); step; step = steps.pop()) {
    try {
      step();
    } catch {
      // The process is ending, and the other steps must still run.
    }
  }
}

/**
 * Runs `step` when the process exits, even after a crash or a second Ctrl-C. The step that was added last runs first.
 * Returns a function that cancels the step.
 */
export function atExit(step: () => void): () => void {
  if (steps.push(step) === 1) process.on('exit', runSteps);
  return () => {
    if (steps.includes(step)) steps.splice(steps.indexOf(step), 1);
    if (steps.length === 0) process.off('exit', runSteps);
  };
}
