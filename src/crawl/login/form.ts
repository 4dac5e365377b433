import { loadBuffer } from 'cheerio';

export interface LoginForm {
  /** As written. */
  action: string;
  isPost: boolean;
  /** The form's own values, hidden ones included, with the given ones in their place. */
  body: URLSearchParams;
}

/** The form of a page that has all of `fields`, filled in. Failing that, the names that its forms do have. */
export function filledForm(html: Buffer, fields: Record<string, string>): LoginForm | string[] {
  const $ = loadBuffer(html, { encoding: { defaultEncoding: 'UTF-8' } });
  const namesIn = (form: ReturnType<typeof $>): string[] =>
    form
      .find('[name]:not([type=hidden])')
      .toArray()
      .map(({ attribs }) => attribs['name'] ?? '');
  const forms = $('form')
    .toArray()
    .map((form) => $(form));
  const has = (form: ReturnType<typeof $>, name: string): boolean =>
    form.find('[name]').is((_, { attribs }) => attribs['name'] === name);
  const form = forms.find((candidate) => Object.keys(fields).every((name) => has(candidate, name)));
  if (!form) return [...new Set(forms.flatMap(namesIn))];

  const body = new URLSearchParams(
    form.serializeArray().map(({ name, value }): [string, string] => [name, value]),
  );
  // Pressing Enter sends the first button along.
  const button = form.find('[type=submit], button:not([type])').first();
  const pressed = button.attr('name');
  if (pressed) body.set(pressed, button.attr('value') ?? '');
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  return { action: form.attr('action') ?? '', isPost: form.attr('method')?.toLowerCase() !== 'get', body };
}
