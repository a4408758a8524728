import { basename } from "node:path";
import { agentName, commitSubject, type AgentSpec, type BatchEntry, type LaneBasics } from "@laneway/domain";
import type { Identity } from "@laneway/workspace";
import { commitBody } from "./commit-body.ts";

/** `undone` are the commits that it reverts, where those may be more than the one that the task names. */
export function commitMessage(
  { run, settings }: LaneBasics,
  entry: BatchEntry,
  { name, email }: Identity,
  undone: readonly string[] = entry.reverts === null ? [] : [entry.reverts],
): string {
  const subject = commitSubject(settings.commit, entry);
  const body = settings.commit.body === false ? "" : commitBody(entry.summary ?? "");
  const trailers = [`Laneway-Run: ${run}`, `Laneway-Task: ${entry.id}`];
  if (entry.agent) trailers.push(`Laneway-Agent: ${publicName(entry.agent)}`);
  trailers.push(...entry.trailers);
  if (settings.commit.signoff) trailers.push(`Signed-off-by: ${name} <${email}>`);
  const paragraphs = [subject];
  // In git's own words, by which tools know a revert.
  if (undone.length > 0) paragraphs.push(undone.map((commit) => `This reverts commit ${commit}.`).join("\n"));
  if (body !== "" && body !== subject) paragraphs.push(body);
  return `${[...paragraphs, [...new Set(trailers)].join("\n")].join("\n\n")}\n`;
}

/** Of a command, only the program's name: its folder and its arguments are nobody's business, and may hold a key. */
function publicName(agent: AgentSpec): string {
  const programOf = ([program = ""]: readonly string[]): string[] => [basename(program).replace(/[^\w.@+-]/g, "_")];
  if ("command" in agent) return agentName({ command: programOf(agent.command) });
  return agentName("acp" in agent ? { ...agent, acp: programOf(agent.acp) } : agent);
}
