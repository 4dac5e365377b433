import { decodeLeniently, defineRule, review } from 'hreflint/rule';

const ADDRESS =
  /^(?:"[^"]{1,64}"|[^\s@:/()<>,;]{1,64})@(?:(?:[\p{L}\p{M}\d_-]{1,63}\.){1,8}[\p{L}\d-]{2,24}|\[[^\]]+\]|localhost)$/u;

/** Mail programs also accept a name before the address, as in `Ann <ann@example.com>`. */
function areAddresses(list: string): boolean {
  return list
    .split(/[,;]/)
    .every((one) => one.trim() === '' || ADDRESS.test(one.replace(/^[^<]*<(.*)>\s*$/, '$1').trim()));
}

export default defineRule({
  id: 'invalid-email-address',
  title: 'Mail links hold an address',
  class: 'Heuristic',
  severity: 'major',
  appliesTo: "hreflint's own check",
  fix: 'Write mailto: once, and then the plain address.',
  codes: {
    invalid_email_address: {
      since: '0.2',
      title: 'Mail link without a usable address',
      reason: 'Found {urls} on {url} whose email address is probably mistyped, for example “{example}”.',
      note: 'not an email address',
      why: 'The visitor’s mail program opens, and the message cannot be delivered.',
      forEditors: 'Enter a complete email address, as in mailto:info@example.com.',
      topic: 'broken-links',
      citations: [],
      bad: [
        { url: 'mailto:info(at)example.com', fix: review('mailto:info@example.com') },
        { url: 'mailto:info@example,com', fix: review('mailto:info@example.com') },
        { url: 'mailto:mailto:a@example.com', fix: review('mailto:a@example.com') },
        { url: 'mailto:info', fix: null },
      ],
      good: [
        'mailto:?subject=Hi',
        'mailto:a@example.com,b@example.com',
        'mailto:a@münchen.example',
        'mailto:Ann%20%3Ca@example.com%3E',
      ],
    },
  },
  checkLink({ url, parts: { scheme, path, pathStart } }) {
    const written = scheme?.toLowerCase() === 'mailto' ? decodeLeniently(path).trim() : '';
    if (written === '' || /[{}]/.test(written) || areAddresses(written)) return undefined;
    const mended = written
      .replace(/^(?:mailto:|\/)+/i, '')
      .replace(/ ?[([]at[)\]] ?| at |@{2,}| ?@ ?/gi, '@')
      .replace(/ ?[([](?:dot|punkt)[)\]] ?| dot |,(?=[a-z]{2,10}$)|\.{2,}/gi, '.')
      .replace(/\.$/, '');
    const end = pathStart + path.length;
    const fix = areAddresses(mended) ? review(url.slice(0, pathStart) + mended + url.slice(end)) : undefined;
    return { code: 'invalid_email_address', start: pathStart, end, fix };
  },
});
