import { loadBuffer } from 'cheerio';

export interface LoginForm {
  /** The form's `action` attribute, as written. */
  action: string;
  isPost: boolean;
  /** The form's own values, hidden ones included. The given fields replace those of the same name. */
  body: URLSearchParams;
}

/**
 * Finds the page's form that has all of `fields`, and returns it filled in. If there is no such form, it returns the
 * names of the fields that the page's forms do have.
 */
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
  // A browser also sends the first submit button when the user presses Enter.
  const button = form.find('[type=submit], button:not([type])').first();
  const pressed = button.attr('name');
  if (pressed) body.set(pressed, button.attr('value') ?? '');
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  // A form without a method is usually sent by a script. POST also keeps the password out of the server's log.
  return { action: form.attr('action') ?? '', isPost: form.attr('method')?.toLowerCase() !== 'get', body };
}
