import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { inScope, locksOf, scopeCovers, scopesOverlap } from "./scope.ts";

describe("inScope", () => {
  it.each([
    ["src", "src", true],
    ["src", "src/deep/a.ts", true],
    ["out/t1", "out/t10", false],
    ["src", "SRC/a.ts", false],
    ["src/*.ts", "src/.hidden.ts", true],
    ["src/*.ts", "src/deep/a.ts", false],
    ["src/*", "src/deep/a.ts", false],
    ["src/**/*.ts", "src/a.ts", true],
    ["src/**/*.ts", "src/a.ts/b.css", false],
    ["packages/*/test", "packages/a/test/a.ts", true],
    ["packages/*/**", "packages/a/a.ts", true],
    ["packages/*/**", "packages/README.md", false],
    ["{src,lib/{a,b}}", "lib/b/c.ts", true],
    ["a{,.test}.ts", "a.ts", true],
    ["app/[id]/(shop)", "app/[id]/(shop)/page.tsx", true],
    ["app/[id]", "app/i", false],
    ["{{name}}/a", "{{name}}/a", true],
    ["?.txt", "😀.txt", true],
    ["caf\u00e9", "cafe\u0301/menu", true],
    ["a?b", "a*b", true],
    ["a/b", "a/*", false],
    ["**", "line\nbreak", true],
  ])("%j holding %j is %s", (entry, path, expected) => {
    expect(inScope([entry], path)).toBe(expected);
  });

  it("answers for globs on which backtracking would never end", () => {
    expect(inScope([`${"*a".repeat(200)}b`], "a".repeat(1000))).toBe(false);
    expect(inScope([`${"**/a/".repeat(100)}b`], `${"a/".repeat(500)}c`)).toBe(false);
  });
});

describe("scopesOverlap", () => {
  it.each([
    ["src/*.ts", "src/*.css", false],
    ["**/*.ts", "**/*.css", false],
    ["out/t1", "out/t10", false],
    ["src/*.ts", "src/deep/a.ts", false],
    ["src", "src/a.ts", true],
    ["src/a*", "src/*b", true],
    ["src/*.ts", "SRC/a.ts", true],
    ["CAF\u00c9", "cafe\u0301", true],
    ["ΟΔΟΣ*", "οδοσα", true],
    ["?", "İ", true],
  ])("%j with %j is %s", (a, b, expected) => {
    expect([scopesOverlap([a], [b]), scopesOverlap([b], [a])]).toEqual([expected, expected]);
  });
});

describe("scopeCovers", () => {
  it.each([
    [["**"], ["src", "*.md"], true],
    [["**/*"], ["src"], true],
    [["src/**"], ["src"], true],
    [["src"], ["src/**/*.ts"], true],
    [["src/**/*.ts"], ["src/a/*.test.ts"], true],
    [["a", "b"], ["{a,b}/c"], true],
    [["src/*.ts"], ["src/a.ts"], false],
    [["src/*.ts"], ["src/**/*.ts"], false],
    [["src/*"], ["src/deep"], false],
    [["src/?"], ["src/*"], false],
    [["src"], ["SRC/a"], false],
  ])("%j over %j is %s", (outer, inner, expected) => {
    expect(scopeCovers(outer, inner)).toBe(expected);
  });

  it("can take a name with an extension for a file", () => {
    expect(scopeCovers(["src/*.ts"], ["src/a.ts"], { extensionMeansFile: true })).toBe(true);
    expect(scopeCovers(["src/*"], ["src/deep"], { extensionMeansFile: true })).toBe(false);
  });
});

describe("locksOf", () => {
  it("folds case, expands braces, drops repeats and leaves out what is shared", () => {
    expect(locksOf(["SRC", "src", "{Package.json,docs}", "lib/a"], ["package.json", "LIB"])).toEqual(["src", "docs"]);
  });

  it("takes a name that a shared glob picks out by its extension for a file", () => {
    expect(locksOf(["package.json", "web/tsconfig.json", "src"], ["**/*.json", "*"])).toEqual(["src"]);
  });

  it("keeps the lock of an entry that is only partly shared", () => {
    expect(locksOf(["**"], ["package.json"])).toEqual(["**"]);
    expect(locksOf(["**"], ["**"])).toEqual([]);
  });
});

describe("over every short path", () => {
  const segment = fc.constantFrom("a", "b", "ab", "*", "**", "?", "a*", "*b", "?a", "{a,ba}");
  const scope = fc.array(segment, { minLength: 1, maxLength: 3 }).map((segments) => [segments.join("/")]);
  // Two of those entries that have any path in common have one among these.
  const names = ["a", "b", "aa", "ab", "ba"];
  const pathsOf = (depth) =>
    depth === 1 ? names : [...names, ...pathsOf(depth - 1).flatMap((path) => names.map((name) => `${path}/${name}`))];
  const paths = pathsOf(5);
  const options = { seed: 1, numRuns: 300 };

  it("scopes overlap exactly when some path is in both", () => {
    const property = fc.property(scope, scope, (a, b) => {
      expect(scopesOverlap(a, b)).toBe(paths.some((path) => inScope(a, path) && inScope(b, path)));
    });
    fc.assert(property, options);
  });

  it("a covered scope has no path outside its cover", () => {
    const property = fc.property(scope, scope, (outer, inner) => {
      fc.pre(scopeCovers(outer, inner));
      expect(paths.find((path) => inScope(inner, path) && !inScope(outer, path))).toBeUndefined();
    });
    fc.assert(property, { ...options, numRuns: 100 });
  });
});
