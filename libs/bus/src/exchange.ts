import { Refusal } from "@laneway/domain";
import { messageOf } from "@laneway/runtime";
import { ErrorCode, headers, RequestStrategy, type Msg, type NatsError } from "nats";
import { busUnavailable, type Bus } from "./bus.ts";

/** NATS carries 1 MiB a message, which a prompt can exceed, so a reply goes in parts. Requests are kept below it. */
const PART_BYTES = 512 * 1024;
const PART_HEADER = "Laneway-Part";

const TIMED_OUT = "bus.timeout";

type Envelope = { value: unknown } | { error: string; outage: boolean };

export function respond(message: Msg, outcome: PromiseSettledResult<unknown>): void {
  const envelope: Envelope =
    outcome.status === "fulfilled"
      ? { value: outcome.value }
      : {
          error: messageOf(outcome.reason),
          outage: outcome.reason instanceof Refusal && outcome.reason.kind === "unavailable",
        };
  const bytes = Buffer.from(JSON.stringify(envelope));
  const count = Math.ceil(bytes.length / PART_BYTES);
  for (let index = 0; index < count; index += 1) {
    const part = headers();
    part.set(PART_HEADER, `${index}/${count}`);
    message.respond(bytes.subarray(index * PART_BYTES, (index + 1) * PART_BYTES), { headers: part });
  }
}

/** Rejects with a refusal when nobody could answer, which is worth waiting out, and with a plain error otherwise. */
export async function request<Reply>(bus: Bus, subject: string, payload: unknown, timeoutMs: number): Promise<Reply> {
  const envelope = JSON.parse(
    (await collectParts(bus, subject, JSON.stringify(payload), timeoutMs)).toString(),
  ) as Envelope;
  if ("value" in envelope) return envelope.value as Reply;
  throw envelope.outage ? busUnavailable(envelope.error) : new Error(envelope.error);
}

async function collectParts(bus: Bus, subject: string, payload: string, maxWait: number): Promise<Buffer> {
  const { connection } = bus;
  if (Buffer.byteLength(payload) > (connection.info?.max_payload ?? Infinity))
    throw new Error("The request is larger than NATS allows");
  const parts: Uint8Array[] = [];
  try {
    for await (const message of await connection.requestMany(subject, payload, {
      strategy: RequestStrategy.Timer,
      maxWait,
    })) {
      const [index, count] = (message.headers?.get(PART_HEADER) ?? "").split("/").map(Number);
      if (index === parts.length) parts.push(message.data);
      if (parts.length === count) return Buffer.concat(parts);
    }
  } catch (error) {
    throw busUnavailable(
      (error as NatsError).code === String(ErrorCode.NoResponders) ? "no scheduler is listening" : messageOf(error),
    );
  }
  throw busUnavailable("no scheduler answered in time", TIMED_OUT);
}

/** The request may be with a slow or frozen scheduler, which will act on it when nobody is listening any more. */
export function mayArriveLate(error: unknown): boolean {
  return error instanceof Refusal && error.code === TIMED_OUT;
}
