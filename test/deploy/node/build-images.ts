import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { Images } from "../images.ts";
import { run } from "../programs.ts";
import { IMAGES, RELEASE, RELEASED_FILES } from "./archives.ts";

// This needs apt and npm, so it runs before the node, which has no network. Only the current image is built every time.

const images = new Images();

async function build({ name, archive }: { name: string; archive: string }, folder: string) {
  console.info(`Building ${name}`);
  const partial = `${archive}.partial`;
  rmSync(partial, { force: true });
  await images.build(name, folder);
  await images.buildah("push", "--quiet", name, `docker-archive:${partial}:${name}`);
  renameSync(partial, archive);
}

try {
  mkdirSync(RELEASED_FILES, { recursive: true });
  await images.makeBase();
  if (!existsSync(IMAGES.standIns.archive)) await build(IMAGES.standIns, "test/deploy/node/stand-ins");
  if (!existsSync(IMAGES.released.archive)) {
    await run(["sh", "-c", 'git archive "$0" | tar -x -C "$1"', RELEASE, RELEASED_FILES]);
    await build(IMAGES.released, RELEASED_FILES);
  }
  await build(IMAGES.current, ".");
} finally {
  images.remove();
}
