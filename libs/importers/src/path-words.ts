// What a word's spelling alone says about whether it is a path.
import { nameOf } from "./repository-files.ts";

const SOURCE_EXTENSION =
  /[^./]\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kts?|swift|c|h|cc|cpp|hpp|cs|php|exs?|dart|scala|lua|r|rmd|sh|sql|vue|svelte|html|s?css|json|ya?ml|toml|ini|cfg|xml|mdx?|rst|txt|proto|prisma|graphql|tf|gradle|lock)$/i;
/** Words that objects have as members are left out, so that `width/image.height` is no file. */
const OTHER_EXTENSION =
  /\.(?:png|jpe?g|gif|svg|webp|ico|woff2?|ttf|pdf|mp[34]|wav|[ct]sv|json[cl5]|ipynb|pyi|erb|haml|slim|rake|heex|eex|erl|hs|ml|clj[sc]?|zig|nim|jl|pl|m|mm|cxx|hh|cu|fs|vb|sol|gd|tscn|astro|less|sass|htm|hbs|ejs|njk|j2|jinja2?|twig|liquid|te?mpl|tpl|gql|hcl|tfvars|nix|cmake|mk|bash|zsh|ps1|bat|conf|properties|plist|xaml|razor|cshtml|csproj|sln|resx|arb|pot?|tex|adoc|qmd|feature|snap|example|sample|mod|sum|service|wgsl|glsl)$|\/\.[a-z][\w.-]*$/i;
const AT_THE_ROOT =
  /^(?:\.env(?:\.\w+)*|\.\w+(?:ignore|rc|config|attributes)(?:\.\w+)?|(?:README|CHANGELOG|CONTRIBUTING|NEWS|AGENTS|CLAUDE)\.md|(?:package|tsconfig)\.json|\w+\.config\.(?:[cm]?[jt]s|json|ya?ml|toml)|(?:pyproject|Cargo)\.toml|requirements\.txt|setup\.py|go\.mod|Makefile|Dockerfile|Gemfile)$/;
const USUAL_FOLDER = /^(?:src|libs?|apps?|packages|tests?|docs|scripts|cmd|pkg|internal|db|\.github)\//;

const NOT_A_PATH = [
  // Products, such as Node.js.
  /^[A-Z]\w*\.js$|^(?:node|next|nuxt|nest|vue|react|express|three|chart|d3)\.js$|^[Cc]overage\.py$/,
  // Imports such as @scope/name, variables, routes and host names.
  /^[@$~/]|^[\w.-]+\.(?:com|org|io|dev|net)\//,
  // A path with a part left out, a part of a name such as .test.ts, and a substitution such as s/old/new/.
  /(?:^|\/)\.{3}(?:\/|$)|^\.(?:test|spec|d|module|stories|config|min)\.\w+$|^s\//,
  // Members of an object, such as response.json and point.r.
  /^(?:this|self|ctx|props|process|window|document|console)\.(?!(?:[cm]?[jt]sx?|py|rb|go|rs)$)[^/]*$/,
  /^(?:res|resp|req|response|request|result|e|err|el|obj|args|opts|options)\.(?:\w+\.)*(?:json|html|css|xml|sql|lock|cfg|proto)$/,
  /^(?:\w\.)+\w$|^[a-z]\w*\.r$|^(?:threading|asyncio|multiprocessing|sync|mutex|mu)\.[Ll]ock$|^java\.sql$/,
  // What tools make, and nobody commits.
  /(?:^|\/)(?:node_modules|__pycache__|\.venv)(?:\/|$)|\.(?:o|a|so|pyc|class)$/,
];

/** Brackets in a path enclose a name, as in `(shop)/[id].tsx`. Any others belong to a call or an index. */
const PART_OF_A_PATH =
  /^(?:\([^()]+\))*(?:[^()[\]]*[.=@+-])?(?:\[{1,2}[^()[\]]+\]{1,2}[^()[\]]*)+$|^(?:\([^()]+\))*[^()[\]]*$/;

export function isRootFile(word: string): boolean {
  return AT_THE_ROOT.test(word);
}

export function hasSourceExtension(word: string): boolean {
  return SOURCE_EXTENSION.test(word);
}

export function isInUsualFolder(word: string): boolean {
  return USUAL_FOLDER.test(word);
}

/** False for what cannot be a path of the project, wherever it stands. */
export function couldBePath(word: string): boolean {
  if (!/\p{L}/u.test(word) || NOT_A_PATH.some((pattern) => pattern.test(word))) return false;
  return word.split("/").every((part) => PART_OF_A_PATH.test(part));
}

/** True for what reads as a path even if the repository has nothing like it yet. */
export function isSpeltAsPath(word: string): boolean {
  if (!word.includes("/")) return isRootFile(word) || hasSourceExtension(word);
  const isFolder = /\/(?:\*\*)?$/.test(word);
  const isFile = hasSourceExtension(word) || OTHER_EXTENSION.test(word) || isRootFile(nameOf(word));
  return isFolder || isFile || isInUsualFolder(word);
}
