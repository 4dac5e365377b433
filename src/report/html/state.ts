export const VIEWS = ['jobs', 'pages', 'rules', 'variants', 'unchecked', 'changes', 'redirects'] as const;
export const FILTERS = ['q', 'severity', 'code', 'section', 'audience', 'status', 'page'] as const;

export type View = (typeof VIEWS)[number];
export type Filters = Partial<Record<(typeof FILTERS)[number], string>>;

/** What the reader is looking at. It lives in the address, so that a view can be shared. */
export interface State extends Filters {
  view: View;
}

export function fragmentFor(state: State): string {
  const query = new URLSearchParams(
    FILTERS.flatMap((name) => (state[name] ? [[name, state[name]] as [string, string]] : [])),
  ).toString();
  return `#${state.view}${query && `?${query}`}`;
}

export function stateOf(hash: string, first: View = 'jobs'): State {
  const [, name, query] = /^#?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const given = new URLSearchParams(query);
  const state: State = { view: VIEWS.find((view) => view === name) ?? first };
  for (const filter of FILTERS) state[filter] = given.get(filter) ?? undefined;
  return state;
}
