import {
  cite,
  defineRule,
  isNamedIn,
  parametersOf,
  review,
  TRACKING_PARAMETERS,
  withoutParameters,
} from 'hreflint/rule';

export default defineRule({
  id: 'tracking-parameter',
  title: 'Internal links carry no tracking',
  class: 'Search guidance',
  severity: 'info',
  appliesTo: "Google's URL guidance",
  fix: 'Remove tracking parameters from internal links, and measure clicks as events.',
  options: { names: TRACKING_PARAMETERS },
  codes: {
    tracking_parameter: {
      since: '0.1',
      title: 'Tracking parameter on an internal link',
      reason:
        'Found {urls} on {url} with a tracking parameter in a link to the site itself, for example “{example}”.',
      why: 'It gives the page a second address, and can overwrite where analytics says the visitor came from.',
      forEditors: 'Remove the campaign codes, such as utm_source=…, from the end of the address.',
      citations: [cite('google-temporary-parameters')],
      bad: [{ url: '/a?utm_source=footer', fix: null }],
      good: ['/a?page=2', 'https://other.example/?utm_source=us'],
    },
  },
  checkLink({ parts, isSite }, { names }) {
    const isTracking = ({ name }: { name: string }): boolean => isNamedIn(names, name);
    const found = isSite ? parametersOf(parts).find(isTracking) : undefined;
    return (
      found && {
        code: 'tracking_parameter',
        start: found.start,
        end: found.end,
        fix: review(withoutParameters(parts, isTracking)),
      }
    );
  },
});
