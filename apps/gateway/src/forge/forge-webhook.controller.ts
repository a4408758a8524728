import { Bus, subjects } from "@laneway/bus";
import { noticesOf, Refusal } from "@laneway/domain";
import { SETTINGS } from "@laneway/service";
import { Database, hurryReaders } from "@laneway/store";
import { Controller, HttpCode, Inject, Post, Req } from "@nestjs/common";
import { verify } from "@octokit/webhooks-methods";
import type { FastifyRequest } from "fastify";
import { Public } from "../http/handles.ts";
import { parseJson } from "../http/input.ts";
import type { GatewaySettings } from "../settings.ts";
import { hintIn } from "./forge-hint.ts";

/** Takes a forge's webhook. That only brings a poll forward, so one that is lost, late or repeated does no harm. */
@Controller()
export class ForgeWebhookController {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    @Inject(SETTINGS) private readonly settings: GatewaySettings,
  ) {}

  @Post("/forge/webhook")
  @Public()
  @HttpCode(204)
  async receive(@Req() { body, headers }: FastifyRequest): Promise<void> {
    const bytes = (body as Buffer | undefined) ?? Buffer.alloc(0);
    await this.#requireSignature(bytes.toString(), String(headers["x-hub-signature-256"] ?? ""));
    const hint = hintIn(parseJson(bytes));
    if (hint === null) return;
    for (const decision of await hurryReaders(this.database, hint))
      this.bus.publish(subjects.wake, noticesOf(decision));
  }

  async #requireSignature(payload: string, signature: string): Promise<void> {
    const secret = this.settings.forgeWebhookSecret;
    if (secret !== null && payload !== "" && signature !== "" && (await verify(secret, payload, signature))) return;
    throw new Refusal("unauthenticated", {
      code: "signature.invalid",
      message: "The request is not signed with this gateway's secret for forges.",
      action: "Give the webhook and LANEWAY_FORGE_WEBHOOK_SECRET the same secret, and let it send JSON.",
    });
  }
}
