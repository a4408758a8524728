import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { TOOLS_DIR } from "../kit/index.ts";
import { Daemon } from "./daemon.ts";
import { ROOT } from "./programs.ts";

export type Files = Record<string, string>;

export interface Container {
  image: string;
  args: string[];
  env: Record<string, string>;
  /** By the path of each folder. */
  mounts: Record<string, Files>;
}

/**
 * Stands in for a container runtime, with local processes. Each container has a loopback address of its own, and its
 * mounts are folders elsewhere, so their paths are replaced wherever they are named. Nothing else is changed.
 */
export class LocalNode {
  readonly #hosts = new Map([["localhost", "127.0.0.1"]]);
  readonly #daemons: Daemon[] = [];

  constructor(private readonly dir: string) {
    if (!process.env.DEPLOY_HOSTS) throw new Error("This test needs its namespaces. Run it with: pnpm test:deploy");
    onTestFinished(() => {
      const lines = this.#daemons.flatMap(({ output }) => output.split("\n"));
      expect(lines.filter((line) => /"level":"error"|PERMISSIONS_VIOLATION/.test(line))).toEqual([]);
    });
  }

  name(host: string, address: string) {
    this.#hosts.set(host, address);
    writeFileSync(process.env.DEPLOY_HOSTS!, [...this.#hosts].map(([name, ip]) => `${ip} ${name}\n`).join(""));
  }

  start({ image, args, env, mounts }: Container, address = `127.0.1.${this.#daemons.length + 1}`) {
    const root = join(this.dir, `container-${this.#daemons.length + 1}`);
    // The test's own files are in the real /tmp.
    const paths = Object.keys(mounts).filter((path) => path !== "/tmp");
    const relocate = (text: string) => paths.reduce((result, path) => result.replaceAll(path, root + path), text);
    for (const path of paths) {
      mkdirSync(root + path, { recursive: true });
      for (const [file, text] of Object.entries(mounts[path]!)) writeFileSync(join(root, path, file), relocate(text));
    }

    const argv = image.startsWith("nats:")
      ? ["nats-server", "--addr", address]
      : [process.execPath, join(ROOT, "bin/laneway.js")];
    const variables = Object.entries({ HOME: "/home/laneway", ...env }).map(([name, value]) => [
      name,
      value === "0.0.0.0" ? address : relocate(value),
    ]);
    const PATH = `${process.env.PATH}:${TOOLS_DIR}/nats-server/usr/sbin`;
    const daemon = new Daemon([...argv, ...args.map(relocate)], { PATH, ...Object.fromEntries(variables) });
    this.#daemons.push(daemon);
    return { daemon, address };
  }
}
