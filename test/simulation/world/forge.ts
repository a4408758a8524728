import type { Remark } from "@laneway/domain";
import type { Git } from "./git.ts";

export interface Pull {
  number: number;
  url: string;
  task: string;
  branch: string;
  into: string;
  isOpen: boolean;
  /** Set once it has ended. Until then, its branch says. */
  lastHead: string | null;
  mergedAs: string | null;
  remarks: Remark[];
}

/** The branches and pull requests of a run that has `pull_request: per_task`. */
export class Forge {
  readonly pulls: Pull[] = [];
  /** The commits on which CI has failed, and those that people have pushed. */
  readonly red = new Set<string>();
  readonly byPeople = new Set<string>();

  constructor(
    private readonly git: Git,
    readonly target: string,
  ) {}

  get open(): Pull[] {
    return this.pulls.filter(({ isOpen }) => isOpen);
  }

  headOf(branch: string): string | null {
    return branch === this.target ? this.git.target : (this.git.refs.get(`refs/heads/${branch}`) ?? null);
  }

  move(branch: string, commit: string): void {
    if (branch === this.target) this.git.target = commit;
    else this.git.refs.set(`refs/heads/${branch}`, commit);
  }

  get(number: number): Pull {
    return this.pulls[number - 1]!;
  }

  lastFrom(branch: string): Pull | undefined {
    return this.pulls.findLast((pull) => pull.branch === branch);
  }

  create(ends: Pick<Pull, "task" | "branch" | "into">): Pull {
    const number = this.pulls.length + 1;
    const url = `https://forge.example/pulls/${number}`;
    this.pulls.push({ ...ends, number, url, isOpen: true, lastHead: null, mergedAs: null, remarks: [] });
    return this.get(number);
  }

  close(pull: Pull): void {
    Object.assign(pull, { isOpen: false, lastHead: this.headOf(pull.branch) });
    this.git.refs.set(`refs/pull/${pull.number}/head`, pull.lastHead!);
  }

  trialMerge({ branch, into }: Pull) {
    const [head, intoHead] = [this.headOf(branch)!, this.headOf(into)!];
    return { head, intoHead, ...this.git.merge(this.git.mergeBase(head, intoHead), head, intoHead) };
  }

  /** False if it conflicts. */
  merge(pull: Pull, method: "squash" | "merge"): boolean {
    const { head, intoHead, tree, conflicts } = this.trialMerge(pull);
    if (conflicts.length > 0) return false;
    pull.mergedAs = this.git.commit(tree, method === "squash" ? [intoHead] : [intoHead, head]);
    this.move(pull.into, pull.mergedAs);
    this.close(pull);
    return true;
  }

  /** That closes the pull requests that were to be merged into it. */
  deleteBranch(branch: string): void {
    for (const pull of this.open.filter(({ into }) => into === branch)) this.close(pull);
    this.git.refs.delete(`refs/heads/${branch}`);
  }
}
