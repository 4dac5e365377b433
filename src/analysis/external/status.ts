/** `skipped`: the config, or a name that is reserved for examples, leaves it out on purpose. */
export const STANDINGS = ['fine', 'moved', 'broken', 'unverified', 'skipped'] as const;

/** What a URL of another site came to. */
export type Standing = (typeof STANDINGS)[number];
