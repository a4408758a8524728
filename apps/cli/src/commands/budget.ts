import type { BudgetLimit } from "@laneway/domain";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { usageError } from "../failure.ts";
import { withSession } from "../session.ts";
import { printResult, type OutputOptions } from "../terminal/output.ts";
import { budgetsView } from "../views/budgets.ts";

const USAGES = { show: "show", list: "list", set: "set NAME AMOUNT/PERIOD", remove: "remove NAME" };

export default async function budget(
  action: keyof typeof USAGES,
  name: string | undefined,
  limit: BudgetLimit | undefined,
  options: OutputOptions,
): Promise<ExitStatus> {
  if (action === "show" && name === undefined) await list("listOwnBudgets", "No budget binds you.", options);
  else if (action === "list" && name === undefined) await list("listBudgets", "No budgets yet.", options);
  else if (action === "set" && name !== undefined && limit !== undefined) await set(name, limit, options);
  else if (action === "remove" && name !== undefined && limit === undefined) await remove(name, options);
  else throw usageError(`Those are not the arguments of ${action}.`, `Write: laneway budget ${USAGES[action]}`);
  return EXIT.done;
}

async function list(route: "listOwnBudgets" | "listBudgets", ifNone: string, options: OutputOptions): Promise<void> {
  const found = await withSession(({ client }) => client.call(route, {}));
  printResult(options, found, () => (found.items.length > 0 ? budgetsView(found.items) : ifNone));
}

async function set(name: string, limit: BudgetLimit, options: OutputOptions): Promise<void> {
  const stored = await withSession(({ client }) => client.call("setBudget", { token: name, body: limit }));
  printResult(options, stored, () => budgetsView([stored]));
}

async function remove(name: string, options: OutputOptions): Promise<void> {
  const removed = await withSession(({ client }) => client.call("removeBudget", { token: name }));
  printResult(options, removed, () => `Removed the budget of ${name}.`);
}
