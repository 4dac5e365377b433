/** A part of a Markdown document that may hold a URL, an id or a comment. */
export interface Token {
  /**
   * The first four are URLs: the destination of a link or a definition, a URL in angle brackets, a URL in running text,
   * and the destination of a link that a space spoils.
   */
  type: 'destination' | 'autolink' | 'bare' | 'spaced' | 'html' | 'expression' | 'unclosed' | 'heading';
  start: number;
  end: number;
  /** For a link, the offsets of its text. For a definition, those of its label. */
  label?: [start: number, end: number];
  isImage?: boolean;
  isDefinition?: boolean;
  level?: number;
  /** For HTML, its text without the markers of the quotations around it. */
  text?: string;
}

export type AddToken = (token: Token) => void;
