import { Runs } from "./0001-runs.ts";
import { Pruning } from "./0002-pruning.ts";
import { Tokens } from "./0003-tokens.ts";
import { Webhook } from "./0004-webhook.ts";
import { Forges } from "./0005-forges.ts";
import { FactsAsRows } from "./0006-facts-as-rows.ts";
import { FlakyChecks } from "./0007-flaky-checks.ts";
import { ChainOfCandidates } from "./0008-chain-of-candidates.ts";
import { Steering } from "./0009-steering.ts";
import { Conversations } from "./0010-conversations.ts";
import { Judging } from "./0011-judging.ts";
import { Watches } from "./0012-watches.ts";
import { PullRequests } from "./0013-pull-requests.ts";
import { RoundDiffs } from "./0014-round-diffs.ts";
import { Teams } from "./0015-teams.ts";

/** Oldest first. A released migration is never edited. */
export const migrations = [
  Runs,
  Pruning,
  Tokens,
  Webhook,
  Forges,
  FactsAsRows,
  FlakyChecks,
  ChainOfCandidates,
  Steering,
  Conversations,
  Judging,
  Watches,
  PullRequests,
  RoundDiffs,
  Teams,
];
