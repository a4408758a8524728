import { Bus } from "@laneway/bus";
import { WakeUp } from "@laneway/runtime";
import { SETTINGS } from "@laneway/service";
import { Inject, Injectable } from "@nestjs/common";
import type { FastifyReply } from "fastify";
import { Authenticator } from "../access/authenticator.ts";
import { Throttled } from "../access/throttled.ts";
import type { GatewaySettings } from "../settings.ts";

/** NATS only brings the next look forward. This is what a lost message costs, and how long a revoked token lingers. */
const LOOK_AGAIN_MS = 2000;

type Look = (left: AbortSignal) => Promise<"again" | "wait" | "stop">;

/** Aborts once the reply is over, which for one that is still being written means that the client has left. */
export function leaving({ raw }: FastifyReply): AbortSignal {
  const left = new AbortController();
  if (raw.destroyed) left.abort();
  raw.once("close", () => left.abort());
  return left.signal;
}

/** Keeps the requests that last: how many each token has open, and whether that token is still good. */
@Injectable()
export class Watcher {
  readonly #open = new Map<string, Set<FastifyReply>>();

  constructor(
    private readonly bus: Bus,
    private readonly authenticator: Authenticator,
    @Inject(SETTINGS) private readonly settings: GatewaySettings,
  ) {}

  /** Looks now, and whenever `subject` says that there is news, until told to stop or the client leaves. */
  async watch(reply: FastifyReply, subject: string, look: Look, limitMs = Infinity): Promise<void> {
    this.takePlace(reply);
    const left = leaving(reply);
    const wakeUp = new WakeUp();
    const unsubscribe = this.bus.subscribe(subject, () => wakeUp.trigger());
    left.addEventListener("abort", () => wakeUp.trigger());
    const deadline = performance.now() + limitMs;
    let confirmedAt = performance.now();
    try {
      for (let next = await look(left); next !== "stop"; next = await look(left)) {
        const remainingMs = deadline - performance.now();
        if (remainingMs <= 0) return;
        if (next === "wait") await wakeUp.wait(Math.min(LOOK_AGAIN_MS, remainingMs));
        if (left.aborted) return;
        if (performance.now() - confirmedAt < LOOK_AGAIN_MS) continue;
        await this.authenticator.confirm(reply.request);
        confirmedAt = performance.now();
      }
    } finally {
      unsubscribe();
    }
  }

  /** Counts the reply against its token's limit until it is over. */
  takePlace(reply: FastifyReply): void {
    const name = reply.request.caller?.name ?? "";
    const open = this.#open.get(name) ?? new Set();
    if (open.size >= this.settings.streamsPerToken) {
      const message = `The token ${name} already has ${open.size} streams open.`;
      throw new Throttled({ code: "stream.throttled", message, action: "Close one, and try again." }, LOOK_AGAIN_MS);
    }
    if (reply.raw.destroyed) return;
    this.#open.set(name, open.add(reply));
    reply.raw.once("close", () => open.delete(reply));
  }
}
