import { Refusal } from "@laneway/domain";
import { messageOf, pause, type Environment, type Logger } from "@laneway/runtime";
import { connect, Events, type ConnectionOptions, type Msg, type NatsConnection, type Subscription } from "nats";
import { queueGroupNow, untilNextQueueGroupMs } from "./queue-groups.ts";
import { connectionOptions } from "./settings.ts";

const RECONNECT_WAIT_MS = 250;
/** The client takes a connection for dead at the third ping that finds the earlier two unanswered. */
const PING_INTERVAL_MS = 3000;
const FLUSH_WAIT_MS = 1000;

interface Interest {
  subject: string;
  queue: string | undefined;
  onMessage: (message: Msg) => void;
  subscription?: Subscription;
  /** The name under which `queue` was last joined. */
  queueGroup?: string | undefined;
}

export function busUnavailable(why: string, code = "bus.unavailable"): Refusal {
  const action = "Check that NATS and a scheduler are running, and that LANEWAY_NATS_URL is right.";
  return new Refusal("unavailable", { code, message: `NATS: ${why}`, action });
}

/** A connection that never gives up. Nothing is stored or guaranteed: what is published while it is down is lost. */
export class Bus {
  readonly #options: ConnectionOptions;
  readonly #logger: Logger;
  readonly #interests = new Set<Interest>();
  readonly #connectListeners = new Set<() => void>();
  readonly #closing = new AbortController();
  #connection: NatsConnection | null = null;
  #trouble: string | null = "not connected yet";

  constructor(env: Environment, logger: Logger, inboxPrefix: string) {
    this.#logger = logger;
    this.#options = {
      ...connectionOptions(env),
      inboxPrefix,
      timeout: 5000,
      maxReconnectAttempts: -1,
      reconnectTimeWait: RECONNECT_WAIT_MS,
      pingInterval: PING_INTERVAL_MS,
      noAsyncTraces: true,
    };
  }

  /** Connects in the background. */
  open(): void {
    void this.#stayConnected();
    void this.#followQueueGroups();
  }

  /** The bus logs its own outages, so a duty that needs it can simply wait for `onConnect`. */
  get isConnected(): boolean {
    return this.#trouble === null;
  }

  /** Throws a refusal while there is none. */
  get connection(): NatsConnection {
    if (this.#connection === null || this.#trouble !== null) throw busUnavailable(this.#trouble ?? "closed");
    return this.#connection;
  }

  /** A round trip to the server. */
  async check(): Promise<void> {
    await this.connection.flush().catch((error: unknown) => Promise.reject(busUnavailable(messageOf(error))));
  }

  publish(subject: string, payload: unknown = null): void {
    if (this.#trouble === null && !this.#connection?.isClosed())
      this.#connection?.publish(subject, JSON.stringify(payload));
  }

  /** Lasts across reconnections, until the returned function is called. One member of a `queue` gets each message. */
  subscribe(subject: string, onMessage: (message: Msg) => void, queue?: string): () => void {
    const interest: Interest = { subject, queue, onMessage };
    this.#interests.add(interest);
    this.#register(interest);
    return () => {
      this.#interests.delete(interest);
      interest.subscription?.unsubscribe();
    };
  }

  /** Called after the first connection and each later one, since anything may have been missed before it. */
  onConnect(listener: () => void): () => void {
    this.#connectListeners.add(listener);
    return () => this.#connectListeners.delete(listener);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.race([
      this.check().catch(() => undefined),
      new Promise((done) => setTimeout(done, FLUSH_WAIT_MS).unref()),
    ]);
    await this.#connection?.close();
  }

  #register(interest: Interest): void {
    if (this.#connection === null || this.#connection.isClosed()) return;
    interest.queueGroup = interest.queue && queueGroupNow(interest.queue);
    interest.subscription = this.#connection.subscribe(interest.subject, {
      queue: interest.queueGroup,
      callback: (error, message) => {
        if (error) this.#logger.error({ subject: interest.subject, err: error }, "NATS refused a subscription");
        else interest.onMessage(message);
      },
    });
  }

  async #followQueueGroups(): Promise<void> {
    const { signal } = this.#closing;
    while (!signal.aborted) {
      await pause(untilNextQueueGroupMs(), signal);
      if (!signal.aborted) this.#rejoinQueueGroups();
    }
  }

  #rejoinQueueGroups(): void {
    if (!this.isConnected) return;
    for (const interest of this.#interests) {
      if (interest.queue === undefined || interest.queueGroup === queueGroupNow(interest.queue)) continue;
      const old = interest.subscription;
      this.#register(interest);
      // Draining still delivers what the server has sent. It fails only on a broken connection, which has lost that anyway.
      old?.drain().catch(() => undefined);
    }
  }

  /** The client reconnects by itself, but not before its first connection, nor after its credentials are refused. */
  async #stayConnected(): Promise<void> {
    const { signal } = this.#closing;
    while (!signal.aborted) {
      try {
        const connection = await connect(this.#options);
        if (signal.aborted) return await connection.close();
        this.#connection = connection;
        for (const interest of this.#interests) this.#register(interest);
        this.#setTrouble(null);
        void this.#follow(connection);
        this.#setTrouble(messageOf((await connection.closed()) ?? "closed"));
      } catch (error) {
        this.#setTrouble(messageOf(error));
      }
      await pause(RECONNECT_WAIT_MS, signal);
    }
  }

  async #follow(connection: NatsConnection): Promise<void> {
    for await (const { type, data } of connection.status()) {
      if (type === Events.Disconnect) this.#setTrouble("disconnected");
      if (type === Events.Reconnect) this.#setTrouble(null);
      if (type === Events.Error) this.#logger.warn({ error: data }, "NATS reported an error");
    }
  }

  #setTrouble(trouble: string | null): void {
    const changed = trouble !== this.#trouble;
    this.#trouble = trouble;
    if (!changed || this.#closing.signal.aborted) return;
    if (trouble !== null) return this.#logger.warn({ trouble }, "waiting for NATS");
    this.#logger.info("connected to NATS");
    this.#rejoinQueueGroups();
    for (const listener of this.#connectListeners) listener();
  }
}
