/** Far more than a plan needs, and far less than would overflow a parser's stack. */
export const MAX_DEPTH = 32;

/** Fifty for each task of the largest plan. Small values cost much more memory than their bytes suggest. */
export const MAX_VALUES = 1_000_000;
