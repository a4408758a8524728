interface Stoppable {
  stop(): Promise<void>;
}

/** Stops what was started, the last first, even when the start failed half-way. */
export class Teardown {
  readonly #stages: Promise<PromiseSettledResult<Stoppable>[]>[] = [];

  /** Things that start together also stop together. */
  together<Parts extends Promise<Stoppable>[]>(
    ...starting: Parts
  ): Promise<{ [At in keyof Parts]: Awaited<Parts[At]> }> {
    this.#stages.push(Promise.allSettled(starting));
    return Promise.all(starting);
  }

  async run(onError: (error: unknown) => void): Promise<void> {
    for (const stage of this.#stages.splice(0).reverse()) {
      const started = (await stage).flatMap((part) => (part.status === "fulfilled" ? part.value : []));
      await Promise.all(started.map((part) => part.stop().catch(onError)));
    }
  }
}
