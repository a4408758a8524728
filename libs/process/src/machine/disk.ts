import { statfsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { errorCode } from "../error-code.ts";

/** The room for an unprivileged user on the disk that holds `path`, or would hold it once it is made. */
export function freeDiskBytes(path: string): number {
  try {
    const { bavail, bsize } = statfsSync(path);
    return bavail * bsize;
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw error;
    return freeDiskBytes(dirname(resolve(path)));
  }
}
