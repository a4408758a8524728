import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inScope } from "@laneway/domain";
import { decodeText } from "@laneway/plan-file";
import { git } from "../repository.ts";

const INSTALLED = /(?:^|\/)(?:node_modules|site-packages)\//;

/** A checkout's own files. Ignored ones are no evidence, since no lane will have them. */
export class Project {
  readonly #files: ReadonlySet<string>;

  private constructor(
    readonly root: string,
    readonly files: readonly string[],
  ) {
    this.#files = new Set(files);
  }

  static async at(root: string): Promise<Project> {
    const isBare = (await git(root, "rev-parse", "--is-bare-repository")) === "true";
    const listed = isBare ? "" : await git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
    const files = listed.split("\0").filter((path) => path !== "" && !INSTALLED.test(path));
    return new Project(root, files.toSorted());
  }

  has(path: string): boolean {
    return this.#files.has(path);
  }

  /** Those of the paths or globs that the project has a file for. */
  present(...entries: string[]): string[] {
    return entries.filter((entry) => this.files.some((path) => inScope([entry], path)));
  }

  /** Empty for a file that is missing or is not text. */
  text(path: string): string {
    try {
      return this.has(path) ? decodeText(readFileSync(join(this.root, path))) : "";
    } catch {
      return "";
    }
  }
}
