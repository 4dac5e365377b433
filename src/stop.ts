/**
 * An error that ends a run early, so that `--state` can continue it. Its message says why the result cannot be trusted.
 */
export class Stop extends Error {
  override name = 'Stop';
  readonly by: 'page_cap' | 'interrupt' | 'site_unavailable' | 'executor';

  constructor(by: Stop['by'], message: string) {
    super(message);
    this.by = by;
  }
}

export function interruption(): Stop {
  return new Stop('interrupt', 'The run was interrupted.');
}
