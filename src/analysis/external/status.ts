/** `skipped` means that a link is left out on purpose, by the config or because its host is reserved for examples. */
export const EXTERNAL_STATUSES = ['fine', 'moved', 'broken', 'unverified', 'skipped'] as const;

/** The result of checking an external link. */
export type ExternalStatus = (typeof EXTERNAL_STATUSES)[number];
