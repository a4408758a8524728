import { Catch, type ExceptionFilter } from "@nestjs/common";
import { Server, type CustomTransportStrategy, type MessageHandler } from "@nestjs/microservices";
import type { Msg } from "nats";
import { lastValueFrom, throwError, type Observable } from "rxjs";
import type { Bus } from "./bus.ts";
import { respond } from "./exchange.ts";

/** What `@Ctx()` gives a handler. */
export interface MessageContext {
  subject: string;
}

/** Without it, Nest replaces whatever a handler throws with "Internal server error". */
@Catch()
export class KeepErrors implements ExceptionFilter {
  catch(error: unknown): Observable<never> {
    return throwError(() => error);
  }
}

/** Serves `@MessagePattern` and `@EventPattern` handlers from one queue group, so each message reaches one replica. */
export class NatsTransport extends Server implements CustomTransportStrategy {
  readonly #inProgress = new Set<Promise<void>>();
  #unsubscribes: (() => void)[] = [];

  constructor(
    private readonly bus: Bus,
    private readonly queue: string,
    private readonly onError: (error: unknown) => void,
  ) {
    super();
  }

  listen(listening: () => void): void {
    this.#unsubscribes = [...this.getHandlers()].map(([subject, handler]) =>
      this.bus.subscribe(subject, (message) => this.#track(this.#serve(handler, message)), this.queue),
    );
    listening();
  }

  /** Takes no more messages, and answers those that it has. */
  async close(): Promise<void> {
    for (const unsubscribe of this.#unsubscribes.splice(0)) unsubscribe();
    await Promise.all(this.#inProgress);
  }

  on(): never {
    throw new Error("This transport has no events of its own. Use Bus.onConnect.");
  }

  unwrap<Connection>(): Connection {
    return this.bus.connection as Connection;
  }

  #track(serving: Promise<void>): void {
    const settled = serving.catch(this.onError).finally(() => this.#inProgress.delete(settled));
    this.#inProgress.add(settled);
  }

  async #serve(handler: MessageHandler, message: Msg): Promise<void> {
    const context: MessageContext = { subject: message.subject };
    const handle = async (): Promise<unknown> =>
      lastValueFrom(this.transformToObservable(await handler(message.json(), context)), { defaultValue: null });
    const [outcome] = await Promise.allSettled([handle()]);
    if (message.reply) respond(message, outcome);
    if (outcome.status === "rejected") throw outcome.reason;
  }
}
