import { join } from "node:path";
import { checkPlan, type PrepareAssignment } from "@laneway/domain";
import { runLoneLane, runShell, Workbench } from "@laneway/lane";
import { pino } from "pino";
import { Repository, scratchFolder, TARGET } from "../../test/kit/index.ts";
import { median, timeMs, type Figure } from "../figures.ts";

const LANES = 30;

/** A lane's first program also waits for the lane's network, and for the search for the user's toolchains. */
export async function confinedStart(): Promise<Figure[]> {
  const dir = scratchFolder();
  const repo = new Repository(dir);
  const commit = repo.git("rev-parse", "main");
  const env = { PATH: process.env.PATH, HOME: dir, LANEWAY_HOME: join(dir, "home"), LANEWAY_SANDBOX: "required" };
  const options = { env, local: true, logger: pino({ level: "silent" }), signal: new AbortController().signal };

  const timeLane = async (run: string, fields: object) => {
    const checked = checkPlan({ agents: { build: "claude" }, tasks: [{ id: "a", prompt: "Unused." }], ...fields });
    if (!("plan" in checked)) throw new Error(JSON.stringify(checked));
    const where = { lane: run, run, taskId: null, repo: repo.url, target: TARGET, round: 1, settings: checked.plan };
    const assignment = { kind: "prepare", ...where } as PrepareAssignment;
    const taken = { first: 0, later: 0 };
    const { failure } = await runLoneLane({ ...options, onAnnouncement: () => undefined }, assignment, async (lane) => {
      await lane.mirror.obtain(commit, ["refs/heads/main"]);
      let bench: Workbench;
      const runTrue = async () => {
        if (await runShell(bench, "check", { run: "true" })) throw new Error("`true` has failed.");
      };
      taken.first = await timeMs(async () => {
        bench = await Workbench.open(lane, commit, commit);
        await runTrue();
      });
      taken.later = await timeMs(runTrue);
    });
    if (failure) throw new Error(failure.message);
    return taken;
  };

  const lanes = { open: [], confined: [] } as Record<"open" | "confined", { first: number; later: number }[]>;
  for (let index = 0; index < LANES; index += 1) {
    lanes.open.push(await timeLane(`open${index}`, {}));
    lanes.confined.push(await timeLane(`confined${index}`, { confine: { hosts: ["example.com"] } }));
  }
  return (["first", "later"] as const).flatMap((program): Figure[] => {
    const open = median(lanes.open.map((lane) => lane[program]));
    const confined = median(lanes.confined.map((lane) => lane[program]));
    return [
      { name: `Added to the start of a ${program} program`, value: confined - open, unit: "ms" },
      { name: `The start of a ${program} program, unconfined`, value: open, unit: "ms" },
    ];
  });
}
