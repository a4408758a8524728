import { parse } from "smol-toml";

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A parsed pyproject.toml. */
export class Pyproject {
  readonly isBroken: boolean = false;
  readonly #root: unknown;

  constructor(text: string) {
    try {
      this.#root = parse(text);
    } catch {
      this.isBroken = true;
    }
  }

  /** The value under a dotted key, such as `tool.uv`. */
  at(key: string): unknown {
    return key.split(".").reduce((value, part) => (isTable(value) ? value[part] : undefined), this.#root);
  }

  has(key: string): boolean {
    return this.at(key) !== undefined;
  }

  /** The requirements in each list of a table, such as `project.optional-dependencies`. */
  lists(key: string): Map<string, string[]> {
    const table = this.at(key);
    return new Map(Object.entries(isTable(table) ? table : {}).map(([name, list]) => [name, requirementsIn(list)]));
  }

  requirements(key: string): string[] {
    return requirementsIn(this.at(key));
  }
}

/** The standard writes a list of requirements, and Poetry a table of names. */
function requirementsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.filter((each) => typeof each === "string");
  return isTable(value) ? Object.keys(value) : [];
}

/** Whether one of the requirements, such as `pytest>=8`, is for that package. pytest's plugins bring it with them. */
export function requires(requirements: readonly string[], name: string): boolean {
  return requirements.some((requirement) => {
    const required = /^\s*["']?([\w.-]+)/.exec(requirement)?.[1]?.toLowerCase();
    return required === name || (name === "pytest" && required?.startsWith("pytest-"));
  });
}
