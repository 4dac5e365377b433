import {
  cite,
  decodeLeniently,
  defineRule,
  escapeRuns,
  percentEncode,
  review,
  undoMojibake,
} from 'hreflint/rule';

// A URL inside a value is rightly encoded once more than the URL around it.
const NESTED_URL = /^(?:\/|%(?:25)?2F|https?(?::|%(?:25)?3A))|%(?:2F|3F|3D)/i;
/** Cloudinary decodes the text of a layer twice, so a comma or a slash in it must be encoded twice. */
const TEXT_LAYER = /(?:^|,)[lu]_text(?::|%3A)/;
const TWICE = /(?:%(?:25)+[\da-f]{2})+/gi;

/** No encoder escapes a letter or a digit, so the `%2550` of "100%50" was encoded once. */
function undoEscapes(run: string): string {
  const once = run.replace(/%(?:25)+(?=[\da-f]{2})/gi, '%');
  const text = escapeRuns(once)[0]?.text;
  return text !== undefined && !/[\w.~\0-\x1f\x7f-]/.test(text) ? once : run;
}

function mendValue(value: string): string {
  if (NESTED_URL.test(value) || TEXT_LAYER.test(value)) return value;
  return undoMojibake(value.replace(TWICE, undoEscapes)).replace(/(?:%[89a-f][\da-f])+/gi, (escapes) => {
    const text = decodeLeniently(escapes);
    return undoMojibake(text) === text ? escapes : percentEncode(undoMojibake(text));
  });
}

/** Both spellings of a garbled letter start with `%C3`, so the first difference may lie in its second escape. */
function firstOffender(url: string, differs: number): number {
  const escape = url.lastIndexOf('%', differs);
  return /^%C3%[89ab]/i.test(url.slice(escape - 3)) ? escape - 3 : escape;
}

export default defineRule({
  id: 'double-encoding',
  title: 'URLs are encoded once',
  class: 'Heuristic',
  severity: 'minor',
  appliesTo: 'RFC 3986',
  fix: 'Encode the raw text once, as UTF-8. Find the step that encodes an already encoded URL.',
  codes: {
    double_encoding: {
      since: '0.1',
      traits: ['explains_dead_end'],
      title: 'Encoded twice',
      reason: 'Found {urls} on {url} with text that was probably encoded twice, for example “{example}”.',
      note: 'encoded again here',
      why: 'The server decodes it once and looks for a name with “%20” or “Ã©” in it, which usually does not exist.',
      forEditors: 'Open the page that was meant, copy its address from the browser, and use that.',
      topic: 'encoding',
      citations: [cite('no-double-encoding')],
      bad: [
        { url: '/annual%2520report.pdf', fix: review('/annual%20report.pdf') },
        { url: '/caf%25C3%25A9', fix: review('/caf%C3%A9') },
        { url: '/caf%C3%83%C2%A9', fix: review('/caf%C3%A9') },
      ],
      good: [
        '/login?next=%2Fa%2520b',
        '/50%25-off',
        '/100%2550',
        '/S%C3%83O-PAULO',
        '/image/upload/l_text:Arial_40:Tea%252C%20please/a.jpg',
      ],
    },
  },
  checkLink(link) {
    const { url, parts } = link;
    if (!/%(?:25|C3)|[Â-ô]/i.test(url)) return undefined;
    const mended = link.with({
      path: parts.path.replace(/[^/]+/g, mendValue),
      query: parts.query?.replace(
        /(?<=^|&)([^&=]*=)?([^&]*)/g,
        (_pair, name: string | undefined, value: string) => (name ?? '') + mendValue(value),
      ),
      fragment: parts.fragment && mendValue(parts.fragment),
    });
    if (mended === url) return undefined;
    const differs = url.split('').findIndex((character, index) => character !== mended[index]);
    const start =
      url.charCodeAt(differs) > 0x7f ? differs : firstOffender(url, differs < 0 ? mended.length : differs);
    return {
      code: 'double_encoding',
      start,
      end: url[start] === '%' ? start + 3 : start + 1,
      fix: review(mended),
    };
  },
});
