import { isMapping } from "@laneway/domain";
import { readManifest } from "./manifests.ts";

/** Shell code that a tool runs by name: a script of a `package.json`, or a target of a Makefile. */
export interface Recipe {
  name: string;
  code: string;
}

export interface RecipeBook {
  file: string;
  /** The programs that read it. */
  readers: readonly string[];
  recipesIn(text: string): Recipe[];
}

export const RECIPE_BOOKS: readonly RecipeBook[] = [
  { file: "package.json", readers: ["npm", "pnpm", "yarn", "bun", "turbo", "--run"], recipesIn: packageScripts },
  { file: "Makefile", readers: ["make"], recipesIn: makeTargets },
];

const INSTALL_HOOKS = ["preinstall", "install", "postinstall", "prepare"];

/** Whether commands made of these words could run the recipe of that name, as `npm test` also runs `pretest`. */
export function isCalledBy(words: ReadonlySet<string>, name: string): boolean {
  if (words.has(name) || words.has(name.replace(/^(pre|post)/, ""))) return true;
  if (INSTALL_HOOKS.includes(name)) return ["ci", "install", "i"].some((word) => words.has(word));
  // As in `run-s test:*`.
  return words.has(name.replace(/[^:]+$/, "*")) && name.includes(":");
}

function packageScripts(text: string): Recipe[] {
  const scripts = readManifest("package.json", text)?.scripts;
  if (!isMapping(scripts)) return [];
  return Object.entries(scripts).flatMap(([name, code]) => (typeof code === "string" ? { name, code } : []));
}

/** A target's prerequisites become one more call of make. The first target is also what a bare `make` runs. */
function makeTargets(text: string): Recipe[] {
  const rules = text.replaceAll("\r", "").matchAll(/^(\w[\w./-]*) *:(?!=)(.*)\n?((?:\t.*\n?)*)/gm);
  const targets = [...rules].map(([, name = "", prerequisites, lines = ""]) => {
    const code = lines
      .replaceAll(/^\t[@+-]*/gm, "")
      // To a shell, make's `$(NAME)` would be a command.
      .replaceAll(/(?<!\$)\$\((\w+)\)/g, "$${$1}")
      .replaceAll("$$", "$");
    return { name, code: `make ${name} ${prerequisites}\n${code}` };
  });
  return targets[0] ? [...targets, { name: BARE_MAKE, code: targets[0].code }] : [];
}

/** What a `make` with no target is taken to have been given. */
export const BARE_MAKE = ".DEFAULT_GOAL";
