/**
 * NATS keeps a half-open connection for minutes, and all that time its subscriptions swallow their share of a queue
 * group's messages. So a group's name holds the current period by the clock, and its members move on to the next name
 * together. One that is dead or frozen stays behind.
 *
 * While two members disagree about the period, each gets every message. That is harmless, since any may come twice.
 */
const PERIOD_MS = 5000;

export function queueGroupNow(queue: string): string {
  return `${queue}-${Math.floor(Date.now() / PERIOD_MS)}`;
}

export function untilNextQueueGroupMs(): number {
  return PERIOD_MS - (Date.now() % PERIOD_MS);
}
