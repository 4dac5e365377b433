import { defineRule, isPermanentHop, isRefresh } from 'hreflint/rule';

const moved = (status: number): { redirects: { status: number; location: string }[] } => ({
  redirects: [{ status, location: 'https://example.com/new' }],
});

export default defineRule({
  id: 'redirect-wrong-status',
  title: 'Each old URL answers with the status that the plan names',
  class: 'Search guidance',
  severity: 'minor',
  appliesTo: 'RFC 9110',
  fix: 'Correct the status of the rule, or the plan.',
  codes: {
    redirect_wrong_status: {
      since: '0.3',
      traits: ['made_by_program'],
      title: 'Old URL with another status than planned',
      reason: 'The old URL “{example}” answers {status}, and the plan says {planned}.',
      note: 'answers {status}, planned {planned}',
      why: 'Browsers remember a permanent redirect, so it cannot be taken back. Only 307 and 308 keep a form’s data.',
      forEditors: 'Ask a developer to use the kind of redirect that the plan names.',
      topic: 'redirects',
      citations: [],
      bad: [
        {
          url: '/old',
          target: { ...moved(301), plan: { target: 'https://example.com/new', status: 302 } },
          given: 'when it answers 301, and the plan says 302',
          fix: null,
        },
        {
          url: '/old',
          target: { status: 200, plan: { status: 410 } },
          given: 'when it answers 200, and the plan says 410',
          fix: null,
        },
      ],
      good: [
        {
          url: '/old',
          target: { ...moved(308), plan: { target: 'https://example.com/new', status: 301 } },
          given: 'when it answers 308, and the plan says 301',
        },
      ],
    },
  },
  judges: ['plan'],
  checkDestination({ redirects: [first], status: last, missing, plan: { status: planned } = {} }) {
    const status = first?.status ?? last;
    if (planned === undefined || status === undefined || status === planned) return undefined;
    // Other codes report a missing redirect, a failure, and a temporary redirect where a permanent one is planned.
    const isWrong =
      planned === 410
        ? status < 400 || missing
        : first && (isPermanentHop(first) ? planned !== 301 : planned === 307);
    const shown = first && isRefresh(first) ? 'with a refresh' : status;
    return isWrong ? { code: 'redirect_wrong_status', values: { status: shown, planned } } : undefined;
  },
});
