import { hurryPoll, isFinished } from "@laneway/domain";
import { SECOND } from "./agenda.ts";
import type { Pull } from "./forge.ts";
import { FILES } from "./project.ts";
import type { World } from "./world.ts";

/** The people on the forge, and its CI. In the calm they only merge what is ready, and for the target. */
export class Maintainers {
  #remarks = 0;

  constructor(private readonly world: World) {}

  start(): void {
    const { agenda, random, weather, forge } = this.world;
    agenda.every(
      () => random.between(1, 40 * SECOND),
      () => {
        if (forge.open.length === 0 || isFinished(this.world.run.status.state)) return;
        const pull = random.pick(forge.open);
        if (weather.calm) this.#mergeIfReady(pull);
        else this.#act(pull);
        if (random.chance(0.3)) this.world.decide("forge", hurryPoll);
      },
    );
  }

  #act(pull: Pull): void {
    const { random, forge } = this.world;
    random.pick([
      () => this.#remark(pull),
      () => this.#remark(pull),
      () => this.#push(pull),
      () => forge.red.add(forge.headOf(pull.branch)!) && this.#note(pull, "fails in CI"),
      () => this.#mergeIfReady(pull),
      () => this.#mergeIfReady(pull),
      () => random.chance(0.4) && this.#merge(pull),
      () => random.chance(0.3) && this.#close(pull),
    ])();
  }

  #remark(pull: Pull): void {
    const id = `remark-${(this.#remarks += 1)}`;
    pull.remarks.push({ id, thread: null, author: "maker", message: id, file: null, line: null });
    this.#note(pull, `gets ${id}`);
  }

  #push(pull: Pull): void {
    const { git, random, forge } = this.world;
    const head = forge.headOf(pull.branch)!;
    const commit = git.commit({ ...git.tree(head), [random.pick(FILES)]: `by hand on ${head}` }, [head]);
    forge.byPeople.add(commit);
    forge.move(pull.branch, commit);
    this.#note(pull, `gets the commit ${commit}`);
  }

  #mergeIfReady(pull: Pull): void {
    const { forge, store } = this.world;
    if (pull.into === forge.target && store.tasks.get(pull.task)!.status.state !== "building") this.#merge(pull);
  }

  #merge(pull: Pull): void {
    const { random, forge } = this.world;
    if (!forge.merge(pull, random.pick(["squash", "merge"] as const))) return;
    this.#note(pull, `is merged into ${pull.into}`);
    if (random.chance(0.4)) forge.deleteBranch(pull.branch);
  }

  #close(pull: Pull): void {
    this.world.forge.close(pull);
    this.#note(pull, "is closed");
  }

  #note({ number, task }: Pull, text: string): void {
    this.world.note("forge", `#${number} of ${task} ${text}`);
  }
}
