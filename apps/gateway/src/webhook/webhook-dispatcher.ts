import { Loop, messageOf, troubleReporter, type Logger } from "@laneway/runtime";
import { LOGGER, SETTINGS } from "@laneway/service";
import {
  claimDeliveries,
  Database,
  postponeDelivery,
  removeDelivery,
  switchWebhook,
  type WebhookDelivery,
} from "@laneway/store";
import { Inject, Injectable } from "@nestjs/common";
import { Counter, Registry } from "prom-client";
import type { GatewaySettings, WebhookSettings } from "../settings.ts";
import { POST_LIMIT_MS, postWebhook } from "./post-webhook.ts";
import { readWebhookEvent } from "./webhook-event.ts";

const LOOK_AGAIN_MS = 1000;
const LEASE_MS = 6 * POST_LIMIT_MS;
const AT_ONCE = 8;
const FIRST_DELAY_MS = 1000;
const LONGEST_DELAY_MS = 3_600_000;
/** With those delays, a little over a day. */
const MAX_ATTEMPTS = 36;

/** Empties the outbox into the operator's webhook. Every replica does, and each delivery is claimed by one. */
@Injectable()
export class WebhookDispatcher {
  readonly #deliveries: Counter<"outcome">;
  readonly #loop: Loop;
  readonly #onError: (error: unknown) => void;
  #hasSwitched = false;

  constructor(
    private readonly database: Database,
    @Inject(SETTINGS) private readonly settings: GatewaySettings,
    @Inject(LOGGER) private readonly logger: Logger,
    registry: Registry,
  ) {
    this.#deliveries = new Counter({
      name: "laneway_webhook_attempts_total",
      help: "Attempts to deliver a webhook, by outcome: delivered, postponed or abandoned.",
      labelNames: ["outcome"],
      registers: [registry],
    });
    this.#onError = troubleReporter(logger, "webhook");
    this.#loop = new Loop(LOOK_AGAIN_MS, () => this.#tick(), this.#onError);
  }

  /** The local stack stops the moment that a run ends or needs a person, so what is due by then is still sent. */
  async stop(): Promise<void> {
    await this.#loop.stop();
    if (this.settings.webhook !== null) await this.#tick().catch(this.#onError);
  }

  async #tick(): Promise<void> {
    const { webhook } = this.settings;
    if (!this.#hasSwitched) await switchWebhook(this.database, webhook);
    this.#hasSwitched = true;
    if (webhook === null) return;
    const due = await claimDeliveries(this.database, LEASE_MS, AT_ONCE);
    await Promise.all(due.map((delivery) => this.#deliver(webhook, delivery)));
    if (due.length === AT_ONCE) this.#loop.wake();
  }

  async #deliver(webhook: WebhookSettings, delivery: WebhookDelivery): Promise<void> {
    const { id, run, attempts } = delivery;
    const event = await readWebhookEvent(this.database, delivery);
    const trouble = await postWebhook(this.settings.fetch, webhook, id, event).then(() => null, messageOf);

    const outcome = trouble === null ? "delivered" : attempts < MAX_ATTEMPTS ? "postponed" : "abandoned";
    const delayMs = Math.min(FIRST_DELAY_MS * 2 ** (attempts - 1), LONGEST_DELAY_MS);
    if (outcome === "postponed") await postponeDelivery(this.database, delivery, delayMs);
    else await removeDelivery(this.database, delivery);
    this.#deliveries.inc({ outcome });
    if (trouble !== null) this.logger.warn({ run, delivery: id, attempts, outcome }, `webhook failed: ${trouble}`);
  }
}
