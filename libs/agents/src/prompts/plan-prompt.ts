import {
  formatDuration,
  generatedPaths,
  MOST_PARTS,
  shellChecks,
  visibleChecks,
  type PlanAssignment,
} from "@laneway/domain";
import { bullets, fenced, paragraphs, section } from "./markdown.ts";
import {
  describeFeedback,
  FENCES_ARE_DATA,
  goalSection,
  lastAttemptSection,
  lessonsSection,
  outlineOf,
  skipsNote,
} from "./sections.ts";

const EXAMPLE = {
  summary: "How you divided the work, and why.",
  tasks: [
    {
      id: "store",
      title: "One line, fit for a commit",
      prompt: "…",
      scope: ["src/store", "test/store"],
      checks: ["npm test -- store"],
    },
    { id: "routes", title: "…", prompt: "…", scope: ["src/routes/*.ts"], depends_on: ["store"], risk: "normal" },
  ],
};

export function planPrompt(assignment: PlanAssignment, howToReport: string): string {
  const { settings, outline, lessons, lastFailure } = assignment;
  const checks = visibleChecks(shellChecks(settings)).map(({ run }) => run);
  return `${paragraphs(
    "You are planning work for coding agents, who will each do one task at the same time, in worktrees of their own. " +
      "Read the repository in your worktree first. Do not do the work: your edits are thrown away.",
    FENCES_ARE_DATA,
    goalSection(settings),
    section(
      "The run's tasks so far",
      outline.length > 0 && paragraphs("New tasks may depend on these, and must have other ids.", outlineOf(outline)),
      skipsNote(outline),
    ),
    requestSection(assignment),
    section(
      "What makes a good task",
      bullets([
        `It lands as one commit that leaves the repository working, with its own tests. Prefer a few substantial tasks to many small ones, but a builder is stopped after ${formatDuration(settings.limits.timeout)}.`,
        "Its `prompt` stands alone: what to build, where, under which names, and how to tell that it is done. Its builder sees the goal, but not your reasoning.",
        "Its `scope` lists every path that it may change, as files, folders or globs. A change outside it is refused. Tasks whose scopes overlap take turns, so keep scopes apart.",
        "A task that adds a dependency changes its lock file too, and others may change snapshots or generated code. Put those in its scope, or its change is refused.",
        "Its `depends_on` names only the tasks whose code it needs. Each dependency costs parallelism.",
        "Its `checks` are shell commands that fail before the task and pass after it, without a network.",
        'A check written as `{"run": "…", "hidden": true}` is kept from its builder and its reviewer. Use that for examples with known answers, which a builder could otherwise hard-code. The prompt must still say all that the check demands.',
        '`"prove": true` lands it only with a test that fails without the change. Set it for a bug fix or a new behaviour, and not for a refactoring or for docs.',
        '`"tests_first": true` has one agent write its tests, and then another make them pass, so that nobody marks their own work. It costs a second builder. Set it where the behaviour is exact and a mistake is dear.',
        "Its `risk` is `normal`, or `routine` for a mechanical change that checks alone can judge, or `critical` for one that a person must approve.",
      ]),
      checks.length > 0 &&
        paragraphs("Every task must pass these anyway, so do not repeat them:", fenced(checks.join("\n"), "sh")),
    ),
    freePathsSection(assignment),
    protectedPathsSection(assignment),
    lessonsSection(lessons),
    lastAttemptSection(lastFailure),
    section(
      "How to finish",
      `Report one JSON object of this form. ${howToReport}`,
      fenced(JSON.stringify(EXAMPLE, null, 2), "json"),
    ),
  )}\n`;
}

function freePathsSection({ settings }: PlanAssignment): string {
  const generated = generatedPaths(settings);
  return section(
    "Paths for which tasks do not take turns",
    generated.length > 0 &&
      paragraphs("These are generated, and are in every task's scope already:", bullets(generated)),
    settings.shared.length > 0 &&
      paragraphs(
        "These are shared. A task that changes one still has to list it in its scope:",
        bullets(settings.shared),
      ),
  );
}

function protectedPathsSection({ settings: { protect = [] } }: PlanAssignment): string {
  return section(
    "Protected paths",
    protect.length > 0 &&
      "A task that changes one of these waits for a person, and so does all that depends on it. Put such changes in a small task of their own.",
    bullets(protect),
  );
}

function requestSection({ replan, feedback }: PlanAssignment): string {
  const latest = feedback.at(-1);
  if (replan) {
    const { id, title, prompt, scope, checks } = replan.task;
    return section(
      "What to plan",
      "Builders have failed at this task, again and again:",
      fenced(
        JSON.stringify({ id, title, prompt, scope, checks: visibleChecks(checks).map(({ run }) => run) }, null, 2),
        "json",
      ),
      "The last attempt ended like this:",
      fenced(replan.gaveUpOn.message),
      latest && paragraphs("Before that, it had been sent back:", describeFeedback(latest)),
      `Either report it rewritten, as one task with the id \`${id}\`, or split it into at most ${MOST_PARTS} tasks with new ids. Stay inside its scope. Its checks apply to whatever you report.`,
    );
  }
  if (!latest) return section("What to plan", "The tasks that together reach the goal, and nothing beyond it.");
  return section(
    "What to plan",
    "Those tasks are done, and a review of the whole change has found these faults. Plan the fewest tasks that mend them all.",
    describeFeedback(latest),
  );
}
