import { expect, test } from 'vitest';
import { defineRule, find, review, testRule } from '../../src/rule.js';

function rule(codeChanges = {}, ruleChanges = {}) {
  return defineRule({
    id: 'no-draft',
    title: 'No drafts',
    class: 'Heuristic',
    severity: 'minor',
    appliesTo: 'House style',
    fix: 'Link to the published page.',
    codes: {
      draft_link: {
        title: 'Link to a draft',
        reason: '{urls} on {url}: {found}',
        why: 'Visitors cannot open drafts.',
        citations: [],
        bad: [{ url: '/draft/a', fix: review('/a') }],
        good: ['/a'],
        ...codeChanges,
      },
    },
    checkLink({ url }) {
      const found = find(/\/draft/, url);
      return found && { code: 'draft_link', ...found, fix: review(url.replace('/draft', '')) };
    },
    ...ruleChanges,
  });
}

test('a sound rule passes', () => {
  expect(() => testRule(rule())).not.toThrow();
});

test.each([
  ['an unfilled placeholder', { reason: '{nope}' }, {}, 'leaves {nope} unfilled'],
  ['an unfilled note', { note: '{nope}' }, {}, 'leaves {nope} unfilled'],
  ['an unasserted fix', { bad: [{ url: '/draft/a' }] }, {}, 'must state its fix'],
  ['a wrong fix', { bad: [{ url: '/draft/a', fix: null }] }, {}, 'suggests "/a" (review), not none'],
  ['a bad example that passes', { bad: [{ url: '/a', fix: null }] }, {}, 'is not reported'],
  ['a good example that fails', { good: ['/draft/b'] }, {}, 'is reported'],
  ['no examples', { good: [] }, {}, 'needs a bad and a good example'],
  ['an unknown code', {}, { checkLink: () => ({ code: 'other' }) }, 'does not declare'],
  ['a span outside the URL', {}, { checkLink: () => ({ code: 'draft_link', start: 90 }) }, 'span outside'],
  [
    'a fix that does not pass',
    {},
    { checkLink: ({ url }) => ({ code: 'draft_link', fix: review(`${url}x`) }) },
    'suggests none',
  ],
  ['missing metadata', {}, { fix: '' }, 'needs a documented fix'],
])('%s fails', (_name, codeChanges, ruleChanges, message) => {
  expect(() => testRule(rule(codeChanges, ruleChanges))).toThrow(message);
});
