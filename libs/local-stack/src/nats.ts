import { mkdir, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { keptPassword } from "./password.ts";
import { findNats } from "./programs/find-nats.ts";
import { launch, type LocalServer, LOOPBACK, onPort } from "./server.ts";

const USER = "laneway";

export interface NatsOptions {
  /** Holds the password and the configuration. */
  dir: string;
  /** Where nats-server is unpacked if the machine has none. */
  toolsDir: string;
  /** Default: a free one. */
  port?: number;
}

export async function startNats({ dir, toolsDir, port: wanted }: NatsOptions): Promise<LocalServer> {
  const program = await findNats(resolve(toolsDir));
  await mkdir(dir, { recursive: true, mode: 0o700 });
  const password = await keptPassword(join(dir, "password"));
  const config = resolve(dir, "nats.conf");
  await writeFile(config, `authorization { user: "${USER}", password: "${password}" }\n`, { mode: 0o600 });

  return onPort(wanted, async (port) => {
    const argv = [program, "--config", config, "--addr", LOOPBACK, "--port", String(port)];
    const server = await launch({ name: "nats-server", argv, env: {}, ready: /Server is ready/ });
    return { ...server, port, url: `nats://${USER}:${password}@${LOOPBACK}:${port}` };
  });
}
