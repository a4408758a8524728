import { join } from "node:path";
import { TOOLS } from "../programs.ts";

/** The commit of the last release, from which the test upgrades. */
export const RELEASE = "a6f304d";

/** Where build-images.ts leaves the images for the node, and the release's files. */
export const ARCHIVES = join(TOOLS, "node");
export const RELEASED_FILES = join(ARCHIVES, RELEASE);

export const IMAGES = {
  standIns: { name: "localhost/stand-ins:1", archive: join(ARCHIVES, "stand-ins.tar") },
  released: { name: `localhost/laneway:${RELEASE}`, archive: join(ARCHIVES, `${RELEASE}.tar`) },
  current: { name: "localhost/laneway:current", archive: join(ARCHIVES, "current.tar") },
};
