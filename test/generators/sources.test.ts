import { expect, test } from 'vitest';
import { check } from '../../src/index.js';
import { folder } from '../support/index.js';
import { numbered, SITES } from './verdicts.js';

test.each(SITES)('each link of the $name site gets its verdict from the sources', async (site) => {
  const { files, expected, verdictsIn } = numbered(site);
  const root = folder({ '.git/HEAD': '', ...files });
  for (const source of [true, false]) {
    const report = await check(root, { source });
    expect(verdictsIn(report, root)).toEqual(expected);
    expect(
      report.unchecked_links?.filter(({ cause_code }) => !/^(?:outside|template)/.test(cause_code)) ?? [],
    ).toEqual([]);
  }
});
