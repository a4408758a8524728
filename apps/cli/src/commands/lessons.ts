import type { Client } from "@laneway/client";
import { wordLesson, type Lesson, type LessonRole } from "@laneway/domain";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { usageError } from "../failure.ts";
import { repoForGateway } from "../repo-for-gateway.ts";
import { withSession } from "../session.ts";
import { type OutputOptions, printResult } from "../terminal/output.ts";
import { plainLine } from "../terminal/plain-text.ts";
import { lessonsView } from "../views/lessons.ts";

interface LessonsOptions extends OutputOptions {
  repo?: string;
  kind?: Lesson["kind"];
  role?: LessonRole[];
  path?: string[];
}

type Action = (client: Client, repo: string, subject: string, options: LessonsOptions) => Promise<void>;

const ACTIONS = {
  async list(client, repo, _subject, options) {
    const items = await client.lessons(repo);
    printResult(options, { items, next: null }, () => lessonsView(items));
  },
  async add(client, repo, text, options) {
    const { kind = "do", role: roles, path: paths } = options;
    const lesson = await client.addLesson({ repo, kind, text, roles, paths });
    const verb = lesson.strength > 1 ? "Reworded" : "Added";
    printResult(options, lesson, () => `${verb} ${lesson.id}. ${plainLine(wordLesson(lesson))}`);
  },
  async retire(client, repo, id, options) {
    const lesson = await client.retireLesson(repo, id);
    printResult(options, lesson, () => `Retired ${lesson.id}. ${plainLine(wordLesson(lesson))}`);
  },
} satisfies Record<string, Action>;

const USAGE = 'Write: laneway lessons, laneway lessons add "TEXT", or laneway lessons retire ID';

export default async function lessons(
  action: keyof typeof ACTIONS,
  subject: string | undefined,
  options: LessonsOptions,
): Promise<ExitStatus> {
  if ((action === "list") !== (subject === undefined)) {
    throw usageError(`${action} takes ${action === "list" ? "no" : "one"} argument.`, USAGE);
  }
  if (action !== "add" && (options.kind ?? options.role ?? options.path) !== undefined) {
    throw usageError("--kind, --role and --path are for adding a lesson.", USAGE);
  }
  const repo = await repoForGateway(options.repo);
  await withSession(({ client }) => ACTIONS[action](client, repo, subject ?? "", options));
  return EXIT.done;
}
