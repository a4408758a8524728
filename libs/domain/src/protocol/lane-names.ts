/** The only ref that a lane pushes its own commits to. */
export function laneRef(lane: string): string {
  return `refs/laneway/${lane.replace("-", "/")}`;
}

/** A lane's id is its run's, a hyphen, and its number in the run. */
export function runOfLane(lane: string): string {
  return lane.replace(/-\d+$/, "");
}
