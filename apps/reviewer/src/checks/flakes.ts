import { FLAKE_COMMAND_CHARS, shellChecks, type Check, type Flake } from "@laneway/domain";
import { announce, type LaneContext, type ShellFailure } from "@laneway/lane";

/** One message has to hold them with their output. More would tell a reviewer nothing new. */
const MOST_FLAKES = 10;

/** `failure` is how the check ended on the tree on which it has since passed. */
export function flakeOf(check: Check, { how, output }: ShellFailure): Flake {
  return { run: commandOf(check), how, output, ...(check.hidden && { isHidden: true }) };
}

function commandOf({ run }: Check): string {
  return run.slice(0, FLAKE_COMMAND_CHARS).toWellFormed();
}

/** Tells the people who follow the run, and returns the flakes that the repository has not known, one for each command. */
export async function reportFlakes(lane: LaneContext, flakes: readonly Flake[]): Promise<Flake[]> {
  if (flakes.length === 0) return [];
  const byCommand = new Map(flakes.map((flake) => [flake.run, flake]));
  for (const run of byCommand.keys())
    announce(lane, "warning", "check.flaky", `The check \`${run}\` has both failed and passed on the same files.`);

  const { known } = await lane.lease.ask("flakes", { record: [], ask: [...byCommand.keys()] });
  await rememberFlakes(lane, known);
  for (const { run } of known) byCommand.delete(run);
  return [...byCommand.values()].slice(0, MOST_FLAKES);
}

export async function isKnownToFlake(lane: LaneContext, check: Check): Promise<boolean> {
  const { known } = await lane.lease.ask("flakes", { record: [], ask: [commandOf(check)] });
  return known.length > 0;
}

/** Only for flakes that no change is suspected of, since later ones of the same command will raise no doubt. */
export async function rememberFlakes(lane: LaneContext, flakes: readonly { run: string }[]): Promise<void> {
  const { assignment } = lane;
  // Accepted work in the base may be the cause, and must still meet its own doubt at the gate.
  if ("follows" in assignment && assignment.follows.length > 0) return;
  if (flakes.length > 0) await lane.lease.ask("flakes", { record: flakes.map(({ run }) => run), ask: [] });
}

/** Says which of the plan's checks have flaked in earlier runs. */
export async function announceKnownFlakes(lane: LaneContext): Promise<void> {
  const commands = shellChecks(lane.assignment.settings).map(commandOf);
  if (commands.length === 0) return;
  const { known } = await lane.lease.ask("flakes", { record: [], ask: commands });
  for (const { run, times } of known) {
    const often = times === 1 ? "once" : `${times} times`;
    announce(lane, "note", "check.known_flaky", `The check \`${run}\` has flaked ${often} in this repository.`);
  }
}
