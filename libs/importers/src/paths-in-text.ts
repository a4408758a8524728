import { scopeSchema } from "@laneway/domain";

const URLS = /\b(?:https?|ssh|git|file):\/\/\S+/g;
/** Letters of any script may be in a path, but Chinese and Japanese prose touches one without a space. */
const WORDS = /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}_.@$~+*/\\[\]()-])+/gu;
const EXTENSION =
  /[^./]\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kts?|swift|c|h|cc|cpp|hpp|cs|php|exs?|dart|scala|lua|r|rmd|sh|sql|vue|svelte|html|s?css|json|ya?ml|toml|ini|cfg|xml|mdx?|rst|txt|proto|prisma|graphql|tf|gradle|lock)$/i;
const AT_THE_ROOT =
  /^(?:\.env(?:\.\w+)*|\.\w+(?:ignore|rc|config|attributes)(?:\.\w+)?|(?:README|CHANGELOG|CONTRIBUTING|NEWS|AGENTS|CLAUDE)\.md|(?:package|tsconfig)\.json|\w+\.config\.\w+|(?:pyproject|Cargo)\.toml|requirements\.txt|setup\.py|go\.mod|Makefile|Dockerfile|Gemfile)$/;
const USUAL_FOLDER = /^(?:src|libs?|apps?|packages|tests?|docs|scripts|cmd|pkg|internal|db|\.github)\//;
/** Products such as Node.js, imports such as @scope/name, routes, variables and host names. */
const NOT_A_PATH =
  /^[A-Z]\w*\.js$|^(?:node|next|vue)\.js$|^[@$~/]|^[\w.-]+\.(?:com|org|io|dev|net)\/|(?:^|\/)\.{3}(?:\/|$)/;

/** Without the brackets, emphasis and full stop of the sentence around it. */
function bare(word: string): string {
  return word
    .replace(/^\*\*(?!\/)|(?<!\/)\*\*\W*$/g, "")
    .replace(/^[^\]]*\]\(|^[([]+(?![^/]*[)\]]\/)/, "")
    .replace(/[.)\]]+$/, "")
    .replaceAll("\\", "/")
    .replace(/^\.\//, "");
}

function isPath(word: string): boolean {
  if (NOT_A_PATH.test(word) || !/\p{L}/u.test(word)) return false;
  if (!word.includes("/")) return AT_THE_ROOT.test(word) || (EXTENSION.test(word) && !/[()]/.test(word));
  return /\/(?:\*\*)?$/.test(word) || USUAL_FOLDER.test(word) || /\/[^/()]*\.[a-z]\w{0,7}$/i.test(word);
}

/** A scope of the files and folders that `text` names. A file named without its folder may be in any. */
export function pathsIn(text: string): string[] {
  const words = (text.replace(URLS, " ").match(WORDS) ?? []).filter(({ length }) => length <= 256);
  const paths = [...new Set(words.map(bare).filter(isPath))];
  const placed = new Set(paths.filter((path) => path.includes("/")).map((path) => path.split("/").at(-1)));
  const entries = paths.flatMap((path) => {
    if (path.includes("/") || AT_THE_ROOT.test(path)) return path;
    return placed.has(path) ? [] : `**/${path}`;
  });
  return [...new Set(entries.flatMap((entry) => scopeSchema.safeParse([entry]).data ?? []))];
}
