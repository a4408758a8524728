import { Runs } from "./0001-runs.ts";

/** Oldest first. A released migration is never edited. */
export const migrations = [Runs];
