import { defineRule } from 'hreflint/rule';

export default defineRule({
  id: 'redirect-wrong-target',
  title: 'Each old URL ends where the plan says',
  class: 'Search guidance',
  severity: 'major',
  appliesTo: 'Google Search',
  fix: 'Correct the redirect, or the plan. An earlier, wider rule may be catching the URL first.',
  codes: {
    redirect_wrong_target: {
      since: '0.2',
      traits: ['made_by_program'],
      title: 'Redirect to another URL than planned',
      reason: 'The old URL “{example}” ends at {end}, and the plan says {target}.',
      note: 'planned: {target}',
      why: 'Visitors land on the wrong page, and the ranking of the old one goes there or is lost.',
      forEditors: 'Ask a developer to redirect the old address to the planned page.',
      topic: 'redirects',
      citations: [],
      bad: [
        {
          url: '/old',
          target: {
            redirects: [{ status: 301, location: 'https://example.com/other' }],
            plan: { target: 'https://example.com/new', arrives: false },
          },
          given: 'when it ends at /other, and the plan says /new',
          fix: null,
        },
      ],
      good: [
        {
          url: '/old',
          target: {
            redirects: [{ status: 301, location: 'https://example.com/caf%c3%a9' }],
            plan: { target: 'https://example.com/café', arrives: true },
          },
          given: 'when it ends at /caf%c3%a9, and the plan says /café',
        },
      ],
    },
  },
  judges: ['plan'],
  checkDestination({
    redirects,
    missing,
    endless,
    isLikeMissing,
    failsAgain,
    plan: { target, arrives } = {},
  }) {
    const end = redirects.at(-1)?.location;
    const isDeadEnd = missing || endless || isLikeMissing || failsAgain;
    return end !== undefined && target !== undefined && arrives === false && !isDeadEnd
      ? { code: 'redirect_wrong_target', values: { end, target } }
      : undefined;
  },
});
