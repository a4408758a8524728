import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isMapping } from "@laneway/domain";
import { parse as parseToml, stringify as writeToml } from "smol-toml";

// A manifest lists dependencies, which honest changes edit every day, beside the keys that say how the checks run.

type Document = Record<string, unknown>;

/** By the manifest's name. A dot leads into a table. */
const CHECK_KEYS = new Map(
  Object.entries({
    "package.json": ["jest", "mocha", "ava", "tap", "c8", "nyc", "eslintConfig", "eslintIgnore", "prettier", "xo"],
    "composer.json": [],
    "pyproject.toml": [
      ...["pytest", "coverage", "tox", "mypy", "pyright", "ruff", "pylint", "black"].map((name) => `tool.${name}`),
      "tool.poe",
      "tool.pdm.scripts",
      "tool.hatch.envs",
    ],
    "Cargo.toml": ["lints", "workspace.lints", "lib.test", "lib.doctest", "package.autotests", "profile.test"],
  }),
);

export function isManifest(path: string): boolean {
  return CHECK_KEYS.has(posix.basename(path));
}

/** Null for text that its own tools could not read either. */
export function readManifest(path: string, text: string): Document | null {
  try {
    const document: unknown = path.endsWith(".toml") ? structuredClone(parseToml(text)) : JSON.parse(text);
    return isMapping(document) ? document : null;
  } catch {
    return null;
  }
}

/**
 * The manifest as it is `after` a change, but with those keys as they were `before`. It is `after` itself if the change
 * has left them alone, and `before` itself if it has touched nothing else. Null stands for no file.
 */
export function withEarlierCheckKeys(
  path: string,
  { before, after }: { before: string | null; after: string | null },
  isCalled: (script: string) => boolean,
): string | null {
  const [old, changed] = [before, after].map((text) => readManifest(path, text ?? "") ?? {}) as [Document, Document];
  const scripts = [old, changed].flatMap((document) =>
    isMapping(document.scripts) ? Object.keys(document.scripts) : [],
  );
  // A new script is the change's own work, unless it is a hook that runs around an old one.
  const isOld = (name: string): boolean => valueAt(old, ["scripts", name]) !== undefined || /^(pre|post)/.test(name);
  const keys = [
    ...(CHECK_KEYS.get(posix.basename(path)) ?? []).map((key) => key.split(".")),
    ...scripts.filter((name) => isOld(name) && isCalled(name)).map((name) => ["scripts", name]),
  ];

  const edited = keys.filter((key) => !isDeepStrictEqual(valueAt(old, key), valueAt(changed, key)));
  if (edited.length === 0) return after;
  const restored = edited.reduce((document, key) => withValue(document, key, valueAt(old, key)), changed);
  if (after === null || Object.keys(changed).length === 0 || isDeepStrictEqual(restored, old)) return before;
  if (path.endsWith(".toml")) return `${writeToml(restored)}\n`;
  // In its own indentation, or a check of the format would fail.
  return `${JSON.stringify(restored, null, /^[ \t]+/m.exec(after)?.[0] ?? "")}\n`;
}

function valueAt(document: unknown, key: readonly string[]): unknown {
  return key.reduce(
    (value, step) => (isMapping(value) && Object.hasOwn(value, step) ? value[step] : undefined),
    document,
  );
}

/** Undefined takes the key out, along with a table that is left empty. */
function withValue(document: Document, [step = "", ...below]: readonly string[], value: unknown): Document {
  const inner = document[step];
  const next = below.length === 0 ? value : withValue(isMapping(inner) ? inner : {}, below, value);
  const isGone = next === undefined || (below.length > 0 && isMapping(next) && Object.keys(next).length === 0);
  const { [step]: _gone, ...others } = document;
  return isGone ? others : { ...document, [step]: next };
}
