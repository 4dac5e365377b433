import type { VariantGroup } from '../../analysis/schema.js';
import { fileMatching } from '../../disk/own-files.js';
import { SIGNATURES } from '../../disk/signatures.js';
import { entriesOfSitemap } from '../../document/sitemap-rows.js';
import { OptionError } from '../../errors.js';
import { SiteGraph } from '../../graph/site-graph.js';
import { Linter } from '../../lint/linter.js';
import { increment } from '../../maps.js';
import { BOM, csvLine } from '../../report/cells.js';
import { prepareOutput, writeWhole } from '../../report/files.js';
import { Secrets } from '../../secrets/secrets.js';
import { interruption } from '../../stop.js';
import type { ListLayout, Row } from '../../tables/layout.js';
import { ListRows } from '../../tables/list-rows.js';
import { comparisonKey, differences, type KeyOptions, type Level } from '../../uri/keys.js';
import { withoutTracking } from '../../uri/parameters.js';
import { decodeLeniently } from '../../uri/percent.js';
import { withoutFragment } from '../../uri/split.js';
import type { Mode } from '../audit/mode.js';
import { lintList } from './lint-list.js';
import { Spellings, type SpellingGroup } from './spellings.js';

/**
 * Removes from a spelling what does not belong in a page's address: a fragment, tracking parameters, trailing spaces,
 * and percent-encoding of the whole URL.
 */
function keepable(url: string): string {
  const whole = /^(?:https?%3A|%2F)/i.test(url) ? decodeLeniently(url) : url;
  return withoutTracking(withoutFragment(whole)).replace(/(?:%20| )+(?=[?&]|$)|(?<=\?.*)\++(?=&|$)/g, '');
}

/**
 * A list shows no redirects or canonicals, so the spelling with the most weight becomes the canonical of its group. In
 * a tie, a spelling in normal form wins.
 */
function toVariantGroup({ key, total, size, spellings }: SpellingGroup, level: Level): VariantGroup {
  const weights = new Map<string, number>();
  for (const { url, value } of spellings) increment(weights, keepable(url), value);
  const isNormal = (url: string): number => Number(comparisonKey(url, { level: 'rfc' }) === url);
  const [canonical = key] =
    [...weights].sort(([a, x], [b, y]) => y - x || isNormal(b) - isNormal(a))[0] ?? [];
  const variants = spellings.map((spelling) => ({
    ...spelling,
    differs_by: differences(spelling.url, canonical),
  }));
  return { key, level, canonical, total, variants, omitted: size - spellings.length || undefined };
}

/** Yields the table for `--output`: every row as it was given, followed by its normal form and its key. */
async function* annotated(
  batches: AsyncIterable<Row[]>,
  layout: ListLayout,
  keyOptions: KeyOptions,
  isTsv: boolean,
): AsyncGenerator<string> {
  let width: number | undefined;
  for await (const rows of batches) {
    const [first] = rows;
    if (!first) continue;
    const delimiter = isTsv ? '\t' : (layout.delimiter ?? ',');
    if (width === undefined) {
      const header =
        layout.header.length > 0
          ? layout.header
          : first.cells.map((_, index) => (first.cells.length === 1 ? 'url' : `column ${index + 1}`));
      width = header.length;
      yield BOM + csvLine([...header, 'normalized', 'key'], delimiter);
    }
    const padding = Array<string>(width).fill('');
    yield rows
      .map(({ cells, url, fault }) => {
        const keys = fault
          ? ['', '']
          : [comparisonKey(url, { level: 'rfc' }), comparisonKey(url, keyOptions)];
        return csvLine(
          [...cells, ...padding].slice(0, padding.length).concat(keys, cells.slice(padding.length)),
          delimiter,
        );
      })
      .join('');
  }
}

export const listMode: Mode = {
  name: 'list',
  async gather([file = '-'], { options, ruleSet, signal, cleanUp }) {
    const { level, output } = options;
    if (output !== undefined && !/\.[ct]sv$/i.test(output))
      throw new OptionError(['output'], 'expected a name that ends in .csv or .tsv.');
    if (output !== undefined) await prepareOutput(output, 'table', fileMatching(SIGNATURES.table));
    const keyOptions = { level, stripTracking: options.strip_tracking };
    const spellings = new Spellings(keyOptions);
    cleanUp.push(() => spellings.close());

    const list = new ListRows(file, { ...options, readXml: entriesOfSitemap });
    const { layout } = list;
    const add = (row: Row): void => spellings.add(row, layout.kind !== 'log');
    if (output === undefined) await list.readAll(add, signal);
    else
      await writeWhole(
        output,
        annotated(list.read(add, signal), layout, keyOptions, /\.tsv$/i.test(output)),
        signal,
      );
    spellings.finish();

    const { lintResult, site } = lintList(
      layout.isDecoded ? [] : spellings.urls(),
      layout.kind !== 'log',
      new Linter(ruleSet, { cache: options.cache, remembers: false }),
      options.hosts,
    );
    const graph = new SiteGraph(options.limits.redirects);
    cleanUp.push(() => graph.close());
    const name = file === '-' ? 'stdin' : file;
    const id = graph.addFile(name, name);
    graph.settle(id, { outcome: 'checked', kind: 'list' });
    graph.documents.save(id, { lintResult });

    function* groups(merged: boolean): Generator<VariantGroup> {
      for (const group of spellings.groups(merged)) yield toVariantGroup(group, merged ? 'loose' : level);
    }
    return {
      graph,
      secrets: new Secrets(),
      site,
      targets: [name],
      stop: signal?.aborted ? interruption() : undefined,
      hints: () => list.notices(),
      list: { ...list.summary(), level, ...spellings.counts() },
      variantGroups: () => groups(false),
      looseGroups: () => groups(true),
    };
  },
};
