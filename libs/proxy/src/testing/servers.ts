import { once } from "node:events";
import { createServer as createHttpServer, type RequestListener } from "node:http";
import { createServer, type AddressInfo, type Server, type Socket } from "node:net";
import { onTestFinished } from "vitest";

/** Gives the port. The server and its connections end with the test. */
export async function listen(server: Server): Promise<number> {
  const sockets: Socket[] = [];
  server.on("connection", (socket) => sockets.push(socket));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return (server.address() as AddressInfo).port;
}

export function serveHttp(listener: RequestListener): Promise<number> {
  return listen(createHttpServer(listener));
}

export function serveSockets(listener: (socket: Socket) => void): Promise<number> {
  return listen(createServer({ allowHalfOpen: true, noDelay: true }, listener));
}
