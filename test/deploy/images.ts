import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT, run, TOOLS } from "./programs.ts";

export const BUILD_LIMIT_MS = 20 * 60_000;
export const NODE_MAJOR = /^ARG BASE=node:(\d+)/m.exec(readFileSync(join(ROOT, "Dockerfile"), "utf8"))![1]!;

/** buildah, with a store of its own that holds a stand-in for the Dockerfile's base image. */
export class Images {
  readonly #storage = mkdtempSync(join(tmpdir(), "laneway-test-images-"));

  async buildah(...args: string[]) {
    const options = [
      "--root",
      join(this.#storage, "root"),
      "--runroot",
      join(this.#storage, "run"),
      "--storage-driver",
      "vfs",
    ];
    return (await run(["buildah", ...options, ...args], { env: { BUILDAH_ISOLATION: "chroot" } })).stdout.trim();
  }

  async makeBase() {
    const base = join(TOOLS, `base-${NODE_MAJOR}`);
    await run(["test/deploy/base-image.sh", base, NODE_MAJOR]);
    const registry = (await run(["npm", "config", "get", "registry"])).stdout.trim();
    const draft = await this.buildah("from", "scratch");
    await this.buildah("add", "--quiet", draft, base, "/");
    const variables = [
      "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:/opt/node/bin",
      "NODE_EXTRA_CA_CERTS=/opt/trusted.crt",
      "SSL_CERT_FILE=/opt/trusted.crt",
      `npm_config_registry=${registry}`,
      `pnpm_config_registry=${registry}`,
    ];
    await this.buildah("config", ...variables.flatMap((variable) => ["--env", variable]), draft);
    await this.buildah("commit", "--quiet", "--rm", draft, "localhost/base");
  }

  /** `settings` are further build arguments. */
  async build(tag: string, folder: string, ...settings: string[]) {
    const options = ["BASE=localhost/base", ...settings].flatMap((each) => ["--build-arg", each]);
    await this.buildah("build", "--pull-never", ...options, "--tag", tag, folder);
  }

  remove() {
    rmSync(this.#storage, { recursive: true, force: true });
  }
}
