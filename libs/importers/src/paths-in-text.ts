import { scopeSchema } from "@laneway/domain";
import { looseLinesOf } from "./markdown.ts";
import { couldBePath, hasSourceExtension, isInUsualFolder, isRootFile, isSpeltAsPath } from "./path-words.ts";
import { folderOf, nameOf, RepositoryFiles } from "./repository-files.ts";

const URLS = /\b(?:https?|ssh|git|file):\/\/\S+/g;
/** What code imports is seldom what it changes, and is not written from the repository's root. */
const IMPORTS = /(?:\b(?:import|require)\(|\bimport |\bimport\b[^\n]{0,200}? from |#include\s?)["'<][^"'>\n]*["'>]/g;
/** Letters of any script may be in a path, but Chinese and Japanese prose touches one without a space. */
const WORDS = /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}_.@$~+*/\\[\]()-])+/gu;
const MAX_PATH = 256;

/** Without the brackets, emphasis and full stop of the sentence around it. */
function bare(word: string): string {
  return word
    .replace(/^\*\*(?!\/)|(?<!\/)\*\*\W*$/g, "")
    .replace(/^([_*])([^_*].*\.\w+?)\1\W*$/, "$2")
    .replace(/^[^\]]*\]\(|^[([]+(?![^/]*[)\]]\/)/, "")
    .replace(/[.)]+$|(?<!\[[^\]/]*)\][.)\]]*$/, "")
    .replace(/(\.[a-z]+)_$/i, "$1")
    .replaceAll("\\", "/")
    .replace(/^\.\//, "");
}

function wordsIn(text: string): string[] {
  const words = text.replace(URLS, " ").replace(IMPORTS, " ").match(WORDS) ?? [];
  return words
    .filter(({ length }) => length <= MAX_PATH)
    .map(bare)
    .flatMap((word) => {
      // `cart.py/order.py` names two files.
      const parts = word.split("/");
      return parts.every(hasSourceExtension) ? parts : word;
    });
}

/** Whether the repository has the path, or the folder for it. A bare word such as "test" proves nothing. */
function isBorneOut(word: string, files: RepositoryFiles): boolean {
  if (!word.includes("/")) return word.includes(".") && files.endingIn(word).length > 0;
  const path = word.replace(/\/$/, "");
  const isFileName = /[^/]\.\w+$/.test(path);
  return files.has(path) || (isFileName && couldBePath(word) && files.has(folderOf(path)));
}

/** Where the repository has what the text names without its first folders. */
function located(path: string, files: RepositoryFiles): string[] {
  if (isRootFile(path) && files.has(path)) return [path];
  const found = files.endingIn(path);
  if (!path.includes("/")) {
    if (found.length === 1 && !isRootFile(path)) return found;
    return [isRootFile(path) ? path : `**/${path}`];
  }
  const [top = ""] = path.split("/");
  if (files.has(top)) return [path];
  if (found.length === 1) return found;
  // A new file may be meant for the one folder that ends that way, or for a new folder at the top.
  const folders = files.endingIn(folderOf(path));
  return folders.length === 1 ? [path, `${folders[0]}/${nameOf(path)}`] : [path];
}

/**
 * A scope of the files and folders that `text` names. In prose, the spelling of a path is enough. In a code block it
 * also takes a usual folder or the repository's evidence, since so much code is spelt like a path.
 */
export function pathsIn(text: string, files = new RepositoryFiles()): string[] {
  const lines = /```|~~~/.test(text) ? looseLinesOf(text) : [{ text, isCode: false }];
  const named = lines.flatMap((line) =>
    wordsIn(line.text).filter((word) => {
      if (isBorneOut(word, files)) return true;
      return couldBePath(word) && isSpeltAsPath(word) && (!line.isCode || isInUsualFolder(word));
    }),
  );
  const paths = [...new Set(named)];
  const placed = new Set(paths.filter((path) => path.includes("/")).map(nameOf));
  const entries = paths
    .filter((path) => path.includes("/") || isRootFile(path) || !placed.has(path))
    .flatMap((path) => located(path, files));
  return [...new Set(entries.flatMap((entry) => scopeSchema.safeParse([entry]).data ?? []))];
}
