// The moments of a run that are worth recording, told by the released records.

const isLive =
  (kind, state) =>
  ({ lanes }) =>
    lanes.some((lane) => lane.kind === kind && lane.state === state);
const hasTask =
  (matches) =>
  ({ tasks }) =>
    tasks.some(matches);
const isParkedFor =
  (code) =>
  ({ run }) =>
    run.state === "needs_human" && run.reason.code === code;

export const STAGES = {
  queued: ({ run }) => run.state === "queued",
  "waiting for its plan's approval": ({ run }) => run.state === "proposed" && run.baseCommit !== null,
  "being prepared after a failure": (state) => isLive("prepare", "claimed")(state) && state.run.gateDeferrals > 0,
  "being planned after a failure": (state) => isLive("plan", "claimed")(state) && state.run.duty?.attempts > 0,
  "rewriting a task": hasTask((task) => task.replanFor !== null && task.lane !== null),
  "building a second round": (state) =>
    isLive("build", "claimed")(state) &&
    hasTask((task) => task.state === "building" && task.feedback.length > 0)(state),
  "in review": isLive("review", "claimed"),
  "in triage": isLive("triage", "claimed"),
  "giving advice": isLive("advise", "claimed"),
  "with a split task": hasTask((task) => task.state === "expanded" && task.startedAt !== null),
  "with a critical task to approve": hasTask((task) => task.reason?.code === "approval.required"),
  "with an approved task": hasTask((task) => task.state === "landing" && task.approvedWork !== null),
  "with a skip under way": hasTask((task) => task.skip !== null),
  "merging its base": hasTask((task) => task.spec.mode === "sync" && task.state === "landing"),
  "with several tasks waiting to land": ({ run }) => run.landingQueue.length > 1,
  "past the point of no return": (state) => state.run.candidate !== null && isLive("land", "claimed")(state),
  "parked with a push in doubt": ({ run }) => run.state === "needs_human" && run.candidate?.inDoubt,
  "being cancelled with a push under way": ({ run }) => run.halt?.into === "cancelled" && run.candidate !== null,
  "in its second final review": (state) => isLive("final_review", "claimed")(state) && state.run.round > 1,
  "curating lessons": isLive("curate", "claimed"),
  "telling its forge": (state) => isLive("publish", "claimed")(state) && state.run.publishing.standing !== null,
  "parked by its forge": isParkedFor("forge.unreachable"),
  "parked by its breaker": isParkedFor("breaker.open"),
  "parked by a limit": isParkedFor("budget.exhausted"),
  paused: ({ run }) => run.state === "paused" && run.tally.inFlight > 0,
  done: ({ run }) => run.state === "done" && run.landings > 0,
};
