import type { UncheckedReason } from '../../messages/reasons.js';

/** Where a link in a source file leads. */
export type Lookup =
  /** A file or a folder on disk. */
  | { kind: 'file'; path: string }
  /** An address that exists, and has no source to read. */
  | { kind: 'exists' }
  | { kind: 'unchecked'; reason: UncheckedReason }
  | { kind: 'missing-file'; path: string }
  | {
      kind: 'missing-route';
      address: string;
      existsAs?: string;
      folder?: string;
      mayBeBuilt: boolean;
      isUnpublished?: boolean;
    }
  /** The link lacks the site's base path. `address` is the link with it. */
  | { kind: 'lacks-base'; address: string };

export function unchecked(reason: UncheckedReason): Lookup {
  return { kind: 'unchecked', reason };
}

export function fileAt(path: string | undefined): Lookup | undefined {
  return path === undefined ? undefined : { kind: 'file', path };
}
