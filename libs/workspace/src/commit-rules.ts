import { Attributes, filtersOf } from "./attributes.ts";
import type { Mirror } from "./mirror.ts";

/** Tells which filters the rules of one commit or tree give to paths. Git is not asked if no rule names a filter. */
export class CommitRules {
  #namesFilters: boolean | undefined;

  /** The rules are written to `dir` when they are first needed. Pass `attributes` if they have been read already. */
  constructor(
    private readonly mirror: Mirror,
    readonly commit: string,
    readonly dir: string,
    private readonly attributes?: Attributes,
  ) {}

  async namesFilters(): Promise<boolean> {
    if (this.#namesFilters === undefined) {
      const attributes = this.attributes ?? (await Attributes.ofCommit(this.mirror, this.commit));
      if (attributes.filters.length > 0) await attributes.writeTo(this.dir);
      this.#namesFilters = attributes.filters.length > 0;
    }
    return this.#namesFilters;
  }

  /** Paths without a filter are left out. */
  async filtersOf(paths: readonly string[]): Promise<Map<string, string>> {
    if (paths.length === 0 || !(await this.namesFilters())) return new Map();
    return filtersOf(this.mirror, this.dir, paths);
  }
}
