import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { homeOf } from "@laneway/runtime";

export type StackPaths = Record<
  "home" | "folder" | "lock" | "socket" | "address" | "log" | "postgres" | "nats" | "tools" | "mirrors" | "signIns",
  string
>;

export function stackPaths(): StackPaths {
  const home = resolve(homeOf(process.env));
  const folder = join(home, "stack");
  return {
    home,
    folder,
    lock: join(folder, "lock"),
    socket: join(folder, "socket"),
    address: join(folder, "gateway.json"),
    log: join(folder, "log"),
    postgres: join(folder, "postgres"),
    nats: join(folder, "nats"),
    tools: join(home, "tools"),
    mirrors: join(home, "mirrors"),
    signIns: join(home, "sign-ins"),
  };
}

/** Whoever reaches the socket gets the gateway's token, so the folder is closed to everyone else. */
export function makeStackFolder({ folder }: StackPaths): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}
