import type { Logger } from "./logger.ts";
import type { Environment } from "./settings.ts";

export interface ServiceOptions {
  env: Environment;
  logger: Logger;
  /** On a laptop: the user owns every repository and secret, and no worker outlives the scheduler. */
  local?: boolean;
}

export interface Service {
  url: string;
  /** Drains, within the grace period. */
  stop(): Promise<void>;
}
