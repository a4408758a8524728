import { later, Refusal, type Schedule } from "@laneway/domain";
import { messageOf } from "@laneway/runtime";
import { Cron } from "croner";

/** The first tick after `now`, so that ticks which were missed collapse into the one that was due. */
export function nextTick(schedule: Schedule, dueAt: Date, now: Date): Date | null {
  if ("cron" in schedule) return new Cron(schedule.cron, { timezone: schedule.timezone }).nextRun(now);
  const sinceDueMs = Math.max(0, now.getTime() - dueAt.getTime());
  return later(now, schedule.everyMs - (sinceDueMs % schedule.everyMs));
}

/** An interval begins with a tick. This refuses a cron expression that cannot be read, or that never comes true. */
export function firstTick(schedule: Schedule, now: Date): Date {
  if (!("cron" in schedule)) return now;
  let why = "no date fits it";
  try {
    const first = nextTick(schedule, now, now);
    if (first !== null) return first;
  } catch (error) {
    why = messageOf(error);
  }
  throw new Refusal("invalid", {
    code: "request.invalid",
    message: `The cron expression ${JSON.stringify(schedule.cron)} cannot be used: ${why}`,
    action: 'Write its minute, hour, day, month and weekday, such as "0 3 * * 1-5".',
  });
}
