// Groups what was not checked by its reason.
import type { ReasonCode } from '../../../messages/reasons.js';
import { capitalized, shorten } from '../../../messages/wording.js';
import type { ReportView } from '../../schema.js';
import { uncheckedIn, type Unchecked } from '../../unchecked.js';
import type { Gap } from '../data.js';
import { LONGEST_URL, Room } from './room.js';

type Wording = [title: string, remedy: string];

/** Any other reason is its own title, and has the remedy of its outcome. */
const WORDING: Partial<Record<ReasonCode, Wording>> = {
  excluded: ['They were excluded', 'Change --exclude to check them.'],
  not_included: ['They were not included', 'Change --include to check them.'],
  outside_folder: [
    'They are outside the folder where the crawl started',
    'Start the crawl at the home page.',
  ],
  outside_root: [
    'They are outside the folder that was checked',
    'Check the folder above it, or pass --base-url.',
  ],
  max_depth: ['They lie deeper than the depth limit', 'Raise --max-depth or leave it out.'],
  max_pages: ['The page limit was reached before their turn', 'Raise --max-pages or leave it out.'],
  not_reached: ['The run ended before their turn', 'Run the check again.'],
  robots_disallowed: ['The site’s robots.txt forbids them', 'If the site is yours, pass --ignore-robots.'],
  may_act: [
    'Opening them might change the site',
    'If they are harmless, pass their pattern to --follow-unsafe.',
  ],
  sampled: [
    'URLs of their kind had stopped giving new content',
    'If they are real pages, pass their pattern to --follow.',
  ],
  trap: ['They lead to endless copies of pages', 'Correct the link that leads there.'],
  wall: [
    'The site showed another page in their place, such as a login form',
    'Renew the login, or let the crawler through.',
  ],
  behind_wall: ['Only a blocked page leads to them', 'Renew the login, or let the crawler through.'],
  challenge: [
    'The site’s bot protection answered in their place',
    'Let the crawler through that protection.',
  ],
  timeout: ['The server took too long', 'Raise --timeout, or lower --rate.'],
  not_html: ['They are files, and not pages', 'There is nothing to do.'],
};

const WITHOUT_ACCESS = /^the server answered 40[13]/;

const REMEDIES: Record<Gap['outcome'], string> = {
  failed: 'Open them in a browser. If they fail there too, tell a developer.',
  skipped: 'If they matter, open them yourself.',
  partly: 'Test the links to sections of these pages yourself.',
  unverified: 'They may work for a visitor. Open them to be sure.',
  unreadable: 'Correct these rows of the file.',
  unbuilt: 'Check the built site too.',
};

function wordingOf({ outcome, code, cause }: Unchecked): Wording {
  const [title, remedy] = WORDING[code as ReasonCode] ?? [];
  const reason = title ?? capitalized(cause);
  return outcome === 'unverified'
    ? [`On other sites: ${reason}`, REMEDIES.unverified]
    : [reason, remedy ?? (WITHOUT_ACCESS.test(cause) ? 'Give the crawl a login.' : REMEDIES[outcome])];
}

/** Returns the gaps that the report counts, but whose URLs it does not list. */
function countedIn({ run, summary, list, plan }: ReportView): Gap[] {
  const { unreadable = 0, unreadable_rows: named = [] } = list ?? plan ?? {};
  const external = summary.external
    ? summary.external.skipped
    : run.mode === 'list' || plan
      ? 0
      : summary.external_urls;
  const counted: [number, Gap['outcome'], ...Wording][] = [
    [
      external,
      'skipped',
      'They lead to other sites, so only their spelling was checked',
      summary.external ? REMEDIES.skipped : 'Pass --external to request them.',
    ],
    [unreadable - named.length, 'unreadable', 'More rows could not be read', REMEDIES.unreadable],
  ];
  return counted.flatMap(([total, outcome, title, remedy]) =>
    total > 0 ? { outcome, title, remedy, total, items: [] } : [],
  );
}

/** Half of the room goes to whichever URLs come first. The other half lets each reason show a few. */
export function packGaps(report: ReportView, size: number, shortened: (text: string) => string): Gap[] {
  const shared = new Room(size / 2);
  const gaps = new Map<string, [Gap, Room]>();
  for (const unchecked of uncheckedIn(report)) {
    const { outcome, code, url, file = url, cause, linkedFrom } = unchecked;
    // Each status of an error has its own line, since each has its own remedy.
    const key = `${outcome} ${code === 'error_status' ? cause : (code ?? cause.replace(/“.*”|\d+/g, ''))}`;
    if (!gaps.has(key)) {
      const [title, remedy] = wordingOf(unchecked);
      gaps.set(key, [{ outcome, title: shortened(title), remedy, total: 0, items: [] }, new Room(size / 40)]);
    }
    const [gap, own] = gaps.get(key) as [Gap, Room];
    const item = {
      url: shorten(shortened(file), LONGEST_URL),
      cause: shortened(cause),
      linkedFrom: linkedFrom && shortened(linkedFrom),
    };
    gap.total++;
    if (own.takes(item) || shared.takes(item)) gap.items.push(item);
  }
  const all = [...Array.from(gaps.values(), ([gap]) => gap), ...countedIn(report)];
  return all.sort(
    (a, b) => Number(b.outcome === 'failed') - Number(a.outcome === 'failed') || b.total - a.total,
  );
}
