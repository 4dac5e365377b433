import { defineRule } from 'hreflint/rule';

export default defineRule({
  id: 'empty-link',
  title: 'Links are not empty',
  class: 'Heuristic',
  severity: 'info',
  appliesTo: "hreflint's own check",
  fix: 'Fill in the address, or take the link away.',
  codes: {
    empty_link: {
      since: '0.2',
      title: 'Empty link',
      reason: 'Found an empty link on {url}, whose address was probably never filled in.',
      why: 'A click only loads the same page again, and an image stays blank.',
      forEditors: 'The address was never filled in. Enter it, or remove the link.',
      topic: 'broken-links',
      citations: [],
      bad: [{ url: '', fix: null }],
      good: [
        '#',
        { url: '', element: 'form', attribute: 'action', role: 'reference', given: 'as a form’s action' },
      ],
    },
  },
  checkLink: ({ url, element, attribute }) =>
    url === '' && (attribute === 'src' || (element === 'a' && attribute === 'href'))
      ? { code: 'empty_link' }
      : undefined,
});
