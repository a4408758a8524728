import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import { onTestFinished } from "vitest";

/** Takes what a client sends, and decides what the server gets. One per connection. */
export type Relay = (send: (bytes: Buffer) => void) => (bytes: Buffer) => void;

/** A link to a loopback server that a test can cut. */
export class TcpProxy {
  /** The server's URL, with this proxy's port. */
  url = "";
  readonly #sockets = new Set<Socket>();
  readonly #silent = new WeakSet<Socket>();
  #isCut = false;

  static async before(serverUrl: string, relay: Relay = (send) => send) {
    const proxy = new TcpProxy();
    const url = new URL(serverUrl);
    const serverPort = Number(url.port);
    const listener = createServer({ noDelay: true }, (client) => proxy.#serve(client, serverPort, relay));
    // Services drain through it after the test has ended, so it is mended then, and left to end with the process.
    await once(listener.listen(0, "127.0.0.1").unref(), "listening");
    onTestFinished(() => proxy.mend());
    url.port = String((listener.address() as AddressInfo).port);
    proxy.url = url.href;
    return proxy;
  }

  /** Breaks every connection, and each new one until it is mended. */
  cut() {
    this.#isCut = true;
    for (const socket of this.#sockets) socket.destroy();
  }

  /** The connections so far pass nothing on from now on, not even their closing, as when a route between two hosts is lost. */
  fallSilent() {
    for (const socket of this.#sockets) {
      this.#silent.add(socket);
      socket.unpipe().removeAllListeners("data").resume().unref();
    }
  }

  mend() {
    this.#isCut = false;
  }

  #serve(client: Socket, port: number, relay: Relay) {
    if (this.#isCut) return void client.destroy();
    const server = connect({ host: "127.0.0.1", port, noDelay: true });
    for (const socket of [client, server]) {
      this.#sockets.add(socket);
      socket.on("error", () => undefined);
      socket.on("close", () => {
        this.#sockets.delete(socket);
        if (!this.#silent.has(socket)) (socket === client ? server : client).destroySoon();
      });
    }
    client.on(
      "data",
      relay((bytes) => server.write(bytes)),
    );
    server.pipe(client);
  }
}
