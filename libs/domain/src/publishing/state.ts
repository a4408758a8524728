import type { Draft } from "../run/draft.ts";
import type { Publishing } from "../run/records.ts";

export const NOTHING_PUBLISHED: Publishing = {
  lane: null,
  owed: false,
  begun: false,
  due: [],
  sending: [],
  standing: null,
  deferrals: 0,
  failure: null,
  pullRequest: null,
};

export function changePublishing(draft: Draft, patch: Partial<Publishing>): void {
  draft.changeRun({ publishing: { ...draft.run.publishing, ...patch } });
}
