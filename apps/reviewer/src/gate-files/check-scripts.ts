import { posix } from "node:path";
import { BARE_MAKE, isCalledBy, RECIPE_BOOKS, type Recipe } from "./recipes.ts";
import { filesRunBy, judgingCommands, UNKNOWN } from "./shell-commands.ts";

/** Each costs a call of git. No check is defined by anything like as many. */
const MOST_FILES_READ = 200;

export interface Repository {
  /** Null for anything but a file. */
  read(path: string): Promise<string | null>;
  isTest(path: string): boolean;
}

/** The scripts that some commands run, however indirectly, as they stand in one commit. */
export class CheckScripts {
  /** Paths and globs. Not all of them need exist. */
  readonly paths = new Set<string>();
  readonly #words = new Set<string>();
  readonly #followed = new Set<string>();
  readonly #texts = new Map<string, string | null>();

  private constructor(private readonly repository: Repository) {}

  /** `folders` are those whose recipes are of interest, besides the root's. */
  static async of(
    commands: readonly string[],
    repository: Repository,
    folders: readonly string[],
  ): Promise<CheckScripts> {
    const scripts = new CheckScripts(repository);
    for (const command of commands) await scripts.#follow(command, ["."]);
    // A recipe may call another, in any of the folders.
    let followedBefore;
    do {
      followedBefore = scripts.#followed.size;
      for (const folder of new Set([".", ...folders])) await scripts.#followRecipesIn(folder);
    } while (scripts.#followed.size > followedBefore);
    return scripts;
  }

  /** For the name of a manifest's script. */
  calls(name: string): boolean {
    return isCalledBy(this.#words, name);
  }

  /** A relative path in the code may start from any of `folders`, or from one that the code changes to. */
  async #follow(code: string, folders: readonly string[]): Promise<void> {
    const starts = new Set(folders);
    for (const command of judgingCommands(code)) {
      const [program, first] = command;
      for (const word of command) this.#words.add(word);
      if (program === "make" && command.slice(1).every((word) => word.startsWith("-"))) this.#words.add(BARE_MAKE);
      if (program === "cd" && first !== undefined) for (const path of pathsFor(first, folders)) starts.add(path);
      for (const path of filesRunBy(command).flatMap((word) => pathsFor(word, [...starts])))
        await this.#followFile(path, [...starts]);
    }
  }

  async #followFile(path: string, folders: readonly string[]): Promise<void> {
    if (this.paths.has(path)) return;
    this.paths.add(path);
    // What a test runs is the code under test.
    if (this.repository.isTest(path) || /[*?]/.test(path)) return;
    const text = await this.#read(path);
    const isShellCode = text !== null && (/\.(ba)?sh$/.test(path) || /^#!.*\b(ba|da|z|k)?sh\b/.test(text));
    if (isShellCode) await this.#follow(text, [...folders, posix.dirname(path)]);
  }

  async #followRecipesIn(folder: string): Promise<void> {
    for (const book of RECIPE_BOOKS.filter(({ readers }) => readers.some((word) => this.#words.has(word)))) {
      const path = posix.join(folder, book.file);
      const isDue = ({ name }: Recipe): boolean => this.calls(name) && !this.#followed.has(`${path}\0${name}`);
      for (const { name, code } of book.recipesIn((await this.#read(path)) ?? "").filter(isDue)) {
        this.#followed.add(`${path}\0${name}`);
        await this.#follow(code, [folder]);
      }
    }
  }

  async #read(path: string): Promise<string | null> {
    if (!this.#texts.has(path) && this.#texts.size < MOST_FILES_READ)
      this.#texts.set(path, await this.repository.read(path));
    return this.#texts.get(path) ?? null;
  }
}

/** What comes before a variable's end is unknown, as in `$ROOT/lib.sh`, so the rest is tried from each folder. */
function pathsFor(word: string, folders: readonly string[]): string[] {
  const cut = word.lastIndexOf(UNKNOWN);
  const relative = cut < 0 ? word : /^\/(.+)$/.exec(word.slice(cut + 1))?.[1];
  if (!relative || posix.isAbsolute(relative)) return [];
  return folders.map((folder) => posix.join(folder, relative)).filter((path) => path.split("/")[0] !== "..");
}
