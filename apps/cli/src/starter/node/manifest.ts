import { dirname } from "node:path";
import { inScope } from "@laneway/domain";
import { parseDocument } from "yaml";
import { z } from "zod";
import type { Project } from "../project.ts";

// A field of the wrong shape counts as absent, so that the others still serve as evidence.
const textsSchema = z.record(z.string(), z.string().catch("")).catch({});
const globsSchema = z.object({ packages: z.array(z.string()) }).transform(({ packages }) => packages);
const manifestSchema = z.object({
  packageManager: z.string().catch(""),
  scripts: textsSchema,
  dependencies: textsSchema,
  devDependencies: textsSchema,
  workspaces: z.union([z.array(z.string()), globsSchema]).catch([]),
});
export type Manifest = z.output<typeof manifestSchema>;

export interface Member {
  folder: string;
  manifest: Manifest;
}

/** Undefined when the file is not a JSON object. */
export function manifestAt(project: Project, path: string): Manifest | undefined {
  try {
    return manifestSchema.parse(JSON.parse(project.text(path)));
  } catch {
    return undefined;
  }
}

export function dependsOn({ dependencies, devDependencies }: Manifest, name: string): boolean {
  return name in dependencies || name in devDependencies;
}

/** The packages of the workspace, without its root. */
export function membersOf(project: Project, root: Manifest): Member[] {
  const pnpmWorkspace = parseDocument(project.text("pnpm-workspace.yaml"));
  const pnpmGlobs = pnpmWorkspace.errors.length === 0 ? globsSchema.safeParse(pnpmWorkspace.toJS()).data : undefined;
  const globs = pnpmGlobs ?? root.workspaces;
  const manifestsOf = (list: string[]): string[] =>
    list.map((glob) => `${glob.replace(/^!?(?:\.\/)?|\/$/g, "")}/package.json`);
  const included = manifestsOf(globs.filter((glob) => !glob.startsWith("!")));
  const excluded = manifestsOf(globs.filter((glob) => glob.startsWith("!")));
  // An empty scope would cover everything.
  const matches = (scope: string[], path: string): boolean => scope.length > 0 && inScope(scope, path);

  return project.files
    .filter((path) => path.endsWith("/package.json") && matches(included, path) && !matches(excluded, path))
    .flatMap((path) => {
      const manifest = manifestAt(project, path);
      return manifest ? { folder: dirname(path), manifest } : [];
    });
}
