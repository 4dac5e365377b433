/** `skipped`: the config, or a name that is reserved for examples, leaves it out on purpose. */
export const EXTERNAL_STATUSES = ['fine', 'moved', 'broken', 'unverified', 'skipped'] as const;

/** What a URL of another site came to. */
export type ExternalStatus = (typeof EXTERNAL_STATUSES)[number];
