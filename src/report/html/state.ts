/** These filters select links. While one is set, a page is shown only if it has a matching link. */
export const LINK_FILTERS = ['severity', 'topic', 'code', 'audience', 'status', 'cause', 'job'] as const;
/** These filters select rows of the table of pages, by the column of the same name. */
export const PAGE_FILTERS = [
  'http',
  'indexing',
  'canonical',
  'sitemap',
  'depth',
  'inlinks',
  'traffic',
] as const;
/** These apply to every list of links. */
export const LIST_FILTERS = ['q', ...LINK_FILTERS, 'section', 'page'] as const;
export const FILTERS = [...LIST_FILTERS, ...PAGE_FILTERS, 'sort', 'outcome', 'result'] as const;

export type Filter = (typeof FILTERS)[number];
export type View = 'causes' | 'jobs' | 'pages' | 'rules' | 'variants' | 'unchecked' | 'changes' | 'redirects';
export type Filters = Partial<Record<Filter, string>>;

/** What the reader is looking at. It lives in the address, so that a view can be shared. */
export interface State extends Filters {
  view: View;
}

export function queryFor(filters: Filters): string {
  return new URLSearchParams(
    FILTERS.flatMap((name) => (filters[name] ? [[name, filters[name]] as [string, string]] : [])),
  ).toString();
}

export function fragmentFor(state: State): string {
  const query = queryFor(state);
  return `#${state.view}${query && `?${query}`}`;
}

/** Parses the state from a URL's fragment. `views` are the report's views, and the first is the default. */
export function stateOf(hash: string, views: View[]): State {
  const [, name, query] = /^#?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const given = new URLSearchParams(query);
  const state: State = { view: views.find((view) => view === name) ?? views[0] ?? 'causes' };
  for (const filter of FILTERS) state[filter] = given.get(filter) ?? undefined;
  return state;
}
