import { resolve } from "node:path";
import { budgetLimitSchema, durationSchema, isLocalRepo, type BudgetLimit } from "@laneway/domain";
import { Argument, type Command, InvalidArgumentError, Option } from "commander";

export const run = (): Argument => new Argument("<run>", "the run's id").argParser(runId);
export const detach = (): Option => new Option("-d, --detach", "return at once and leave the run going");

function runId(text: string): string {
  if (/^[a-z0-9]{12}$/.test(text)) return text;
  throw new InvalidArgumentError("A run's id is 12 letters and digits; `laneway status` lists them.");
}

export function taskId(text: string): string {
  if (/^[A-Za-z0-9]/.test(text)) return text;
  throw new InvalidArgumentError("A task's id starts with a letter or a digit.");
}

export function count(text: string): number {
  if (/^[1-9]\d{0,6}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number, from 1.");
}

/** In milliseconds. */
export function duration(text: string): number {
  const parsed = durationSchema.safeParse(text);
  if (parsed.success) return parsed.data;
  throw new InvalidArgumentError(`It ${parsed.error.issues[0]?.message}.`);
}

export function budgetLimit(text: string): BudgetLimit {
  // 1,000 and 1.000 are a thousand in one country and one in another, so neither is taken.
  const [, amount, per] = /^\$?(\d+(?:\.\d{1,2})?) *\/ *(\w+)$/.exec(text.trim().toLowerCase()) ?? [];
  const parsed = budgetLimitSchema.safeParse({ cost_usd: Number(amount), per });
  if (parsed.success) return parsed.data;
  throw new InvalidArgumentError(
    "Give up to a billion US dollars for a day or a month, such as 1500/month or 7.50/day.",
  );
}

export function each<Value>(parse: (text: string) => Value): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

export function integer(text: string): number {
  if (/^-?\d{1,7}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number.");
}

export function assignment(text: string): [name: string, value: string] {
  const [, name, value] = /^(\w+)=(.+)$/.exec(text) ?? [];
  if (name && value) return [name, value];
  throw new InvalidArgumentError("Write it as NAME=VALUE, such as cost_usd=80 or timeout=4h.");
}

/** Each repository once. A path may be written in several ways, such as `shop` and `./shop/`. */
export function repositories(text: string, earlier: string[] = []): string[] {
  const placeOf = (repo: string): string => (isLocalRepo(repo) ? resolve(repo) : repo);
  return earlier.some((repo) => placeOf(repo) === placeOf(text)) ? earlier : [...earlier, text];
}

/** Of a repeated option, the parser keeps the last. For `--repo`, that would quietly leave a repository out. */
export function refuseSecondRepo(command: Command): void {
  const option = command.options.find(({ long }) => long === "--repo");
  if (!option || option.parseArg) return;
  let given: string[] = [];
  option.argParser((text) => {
    given = repositories(text, given);
    if (given.length === 1) return text;
    throw new InvalidArgumentError(`\`${command.name()}\` takes one repository. Run it once for each.`);
  });
}
