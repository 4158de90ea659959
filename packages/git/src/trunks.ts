/** What projects call the branch that others are merged into, the likeliest first. */
export const TRUNK_NAMES: readonly string[] = ["main", "master", "develop", "trunk"];
