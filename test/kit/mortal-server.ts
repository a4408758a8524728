import { join } from "node:path";
import { startNats, startPostgres, type LocalServer } from "@laneway/local-stack";
import { onTestFinished } from "vitest";
import { TOOLS_DIR } from "./servers.ts";

/** A server of one test's own, which can crash and come back at the same address with the same data. */
export class MortalServer {
  private constructor(
    private server: LocalServer,
    private readonly launch: (port?: number) => Promise<LocalServer>,
  ) {
    onTestFinished(() => this.server.stop());
  }

  /** Its database has had no migration. */
  static postgres(dir: string, durable = false) {
    const dataDir = join(dir, "postgres");
    return this.#start((port) => startPostgres({ dataDir, toolsDir: TOOLS_DIR, durable, port }));
  }

  static nats(dir: string) {
    return this.#start((port) => startNats({ dir: join(dir, "nats"), toolsDir: TOOLS_DIR, port }));
  }

  static async #start(launch: (port?: number) => Promise<LocalServer>) {
    return new MortalServer(await launch(), launch);
  }

  get url() {
    return this.server.url;
  }

  kill() {
    return this.server.kill();
  }

  async start() {
    this.server = await this.launch(this.server.port);
  }
}
