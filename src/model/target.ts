/** What the whole run found out about the URL that a link points at. */
export interface TargetFacts {
  /** The redirects from it, in order. */
  redirects: { status: number; location: string }[];
  /** They come back to a URL they left, or pass the hop limit. */
  endless: boolean;
  /** It, or the end of its redirects, does not exist. */
  missing: boolean;
  /** The status at the end of the redirects; none for a file. */
  status?: number;
  /** Set when the site also uses a better spelling of it. */
  variant?: Variant;
}

export interface Variant {
  /** The spelling that has the same `rfc` key. */
  equivalentTo?: string;
  /** The spelling that gave the same content. */
  duplicateOf?: string;
  /** The spelling that has the same `loose` key, when nothing shows whether it is the same page. */
  similarTo?: string;
  /** For a URL that is missing: the spelling that is not. */
  existsAs?: string;
}

/** What is known of the site once every page is in. */
export interface SiteFacts {
  /** The share of its pages whose path has no capital letter, from 0 to 1. */
  lowerCaseShare: number;
}
