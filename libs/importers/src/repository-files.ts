/** What a repository holds: the evidence for whether a word in a task's text is a path. */
export class RepositoryFiles {
  /** Every file and folder, by its last part. */
  readonly #byName = new Map<string, Set<string>>();

  constructor(files: readonly string[] = []) {
    for (const file of files) {
      for (let path = file; path !== "" && !this.has(path); path = folderOf(path)) {
        const paths = this.#byName.get(nameOf(path)) ?? new Set();
        this.#byName.set(nameOf(path), paths.add(path));
      }
    }
  }

  has(path: string): boolean {
    return this.#byName.get(nameOf(path))?.has(path) ?? false;
  }

  /** The paths whose last parts are `ending`, such as `web/src/cart.ts` for `src/cart.ts`. */
  endingIn(ending: string): string[] {
    return [...(this.#byName.get(nameOf(ending)) ?? [])].filter((path) => `/${path}`.endsWith(`/${ending}`));
  }
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}
