import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { isRegularFile, listFiles, type ChangedPath } from "./changes.ts";
import type { GitEnvironment } from "./git.ts";
import type { Mirror } from "./mirror.ts";
import { decodePath, encodeList, encodePath } from "./path-bytes.ts";
import { emptyFolder } from "./remove-tree.ts";
import { withSettings, type Setting } from "./remote/users-checkout.ts";
import type { UserGit } from "./user-git.ts";

const MOST_REMEMBERED = 1000;
const contentsByBlob = new Map<string, Buffer>();

export function isAttributeFile(path: string): boolean {
  return path === ".gitattributes" || path.endsWith("/.gitattributes");
}

/** Every place where an attribute file would bear on `path`. */
export function attributeFilesOver(path: string): string[] {
  const names = path.split("/");
  return names.map((_, depth) => [...names.slice(0, depth), ".gitattributes"].join("/"));
}

/** The `.gitattributes` files of one commit. Git reads them only from a working tree, which a mirror does not have. */
export class Attributes {
  private constructor(
    private readonly user: UserGit,
    private readonly files: readonly { path: string; contents: Buffer }[],
  ) {}

  static async ofCommit(mirror: Mirror, commit: string): Promise<Attributes> {
    return Attributes.among(mirror, await listFiles(mirror, commit));
  }

  static async among(mirror: Mirror, entries: readonly ChangedPath[]): Promise<Attributes> {
    const files: { path: string; contents: Buffer }[] = [];
    for (const { path, blob } of entries.filter((entry) => isAttributeFile(entry.path) && isRegularFile(entry))) {
      const contents = contentsByBlob.get(blob) ?? (await mirror.git(["cat-file", "blob", blob])).bytes;
      if (contentsByBlob.size >= MOST_REMEMBERED) contentsByBlob.clear();
      contentsByBlob.set(blob, contents);
      // A crafted tree can name a path outside the folder that these are written to.
      if (!path.split("/").includes("..")) files.push({ path, contents });
    }
    return new Attributes(await mirror.user(), files);
  }

  /** All the rules, the user's own among them. It changes whenever a path's attributes may have. */
  get text(): string {
    const inTree = this.files.map(({ path, contents }) => `# ${path}\n${contents.toString()}`);
    return [this.user.globalAttributes, ...inTree, this.user.infoAttributes].join("\n");
  }

  /** The filters that any rule names. */
  get filters(): string[] {
    return [...new Set(this.text.match(/(?<=\sfilter=)\S+/g))];
  }

  /** Makes `dir` a working tree that holds these files and nothing else. */
  async writeTo(dir: string): Promise<void> {
    await emptyFolder(dir);
    for (const { path, contents } of this.files) {
      await mkdir(encodePath(join(dir, dirname(path))), { recursive: true });
      await writeFile(encodePath(join(dir, path)), contents);
    }
  }
}

/** For a git command that is to read attributes from the working tree `dir`, and from the user's own files. */
export function attributeVariables(dir: string, user: UserGit, settings: readonly Setting[] = []): GitEnvironment {
  return withSettings({ GIT_WORK_TREE: dir }, [["core.attributesFile", user.globalAttributesFile], ...settings]);
}

/** The filter that the attributes in `dir` give each of the paths. Paths without one are left out. */
export async function filtersOf(mirror: Mirror, dir: string, paths: readonly string[]): Promise<Map<string, string>> {
  const { bytes } = await mirror.git(["check-attr", "-z", "--stdin", "filter"], {
    cwd: dir,
    env: attributeVariables(dir, await mirror.user()),
    input: encodeList(paths),
  });
  const answers = [...decodePath(bytes).matchAll(/([^\0]+)\0filter\0([^\0]*)\0/g)];
  const filtered = answers.filter(([, , filter = ""]) => !["unspecified", "unset", "set", ""].includes(filter));
  return new Map(filtered.map(([, path = "", filter = ""]) => [path, filter]));
}
