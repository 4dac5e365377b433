/** Markup that is safe to insert as it is. `html` makes it. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type Content = Markup | string | number | false | null | undefined | Content[];

export function escapeText(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(render).join('');
  return content === false || content === null || content === undefined ? '' : escapeText(String(content));
}

/** The template function for all markup. A value in a slot is escaped as text, unless it is `Markup`. */
export function html(strings: TemplateStringsArray, ...slots: Content[]): Markup {
  return new Markup(
    strings.reduce(
      (markup, piece, index) => markup + render(slots[index - 1]) + piece.replace(/\s*\n\s*/g, ' '),
      '',
    ),
  );
}

/** Only http and https URLs become links. */
export function linkTo(url: string, label: Content): Markup {
  return /^https?:\/\//i.test(url)
    ? html`<a href="${url}" target="_blank" rel="noreferrer noopener">${label}</a>`
    : html`${label}`;
}
