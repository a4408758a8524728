import { inScope, type PlanSettings } from "@laneway/domain";

// What the common languages and tools call their tests and their runners' settings. Names only choose which files are
// put back for a second run. Whether anything has been weakened is found out by that run.

const SCRIPTS = "{js,mjs,cjs,ts,py,sh,rb}";

const TESTS = [
  "**/{test,tests,Tests,__tests__,spec,e2e,*.Tests}",
  "**/{testdata,fixtures,__fixtures__,__snapshots__,__mocks__}",
  "**/*.{test,spec,cy,e2e}.*",
  "**/*{_test,_tests,_unittest,_spec}.*",
  "**/test_*.*",
  `**/{test,tests,test-*,*-test}.${SCRIPTS}`,
  "**/*{Test,Tests,Spec}.{java,kt,scala,groovy,cs,php,swift}",
  "**/*.{snap,golden,bats,feature,t}",
];

/** These act on more than the folder that they are in. */
const FAR_REACHING_SETTINGS = [
  "**/{conftest.py,.cargo/config.toml,.config/nextest.toml}",
  // Python would load these in place of its runner, or before it.
  "**/{sitecustomize.py,usercustomize.py}",
  "{pytest,unittest}{.py,/__init__.py,/__main__.py}",
];

const RUNNER_SETTINGS = [
  ...FAR_REACHING_SETTINGS,
  "**/{Makefile,makefile,GNUmakefile,justfile,Justfile,Taskfile.yml,Taskfile.yaml,Rakefile}",
  "**/{jest,vitest,vite,playwright,cypress,ava,eslint,prettier,stylelint,babel}.config.*",
  "**/{jest,vitest}.{setup,workspace}.*",
  "**/{setupTests.*,karma.conf.*,tsconfig*.json,biome.json,turbo.json,bunfig.toml,node.config.json}",
  "**/.{mocharc,taprc,nycrc,c8rc,eslintrc,oxlintrc,prettierrc,stylelintrc,babelrc,yarnrc}*",
  "**/.{eslintignore,prettierignore,npmrc}",
  "**/{pytest.ini,.pytest.ini,pytest.toml,tox.ini,noxfile.py,setup.cfg}",
  "**/{.coveragerc,.flake8,.pylintrc,mypy.ini,ruff.toml,.ruff.toml,pyrightconfig.json}",
  "**/{.golangci.*,clippy.toml}",
  "**/{.rspec,.rubocop.yml,phpunit.xml*,phpstan.neon*,.shellcheckrc}",
];

export function isTest({ tests = TESTS }: Pick<PlanSettings, "tests">, path: string): boolean {
  return inScope(tests, path);
}

/** A runner reads such a file without being told to, so a new one can do as much as an edit. */
export function isRunnerSetting(settings: Pick<PlanSettings, "tests">, path: string): boolean {
  // Python runs a package's `__init__.py` before any test in it.
  const opensTests = path.endsWith("/__init__.py") && isTest(settings, path);
  return opensTests || inScope(RUNNER_SETTINGS, path);
}

export function reachesBeyondItsFolder(path: string): boolean {
  return inScope(FAR_REACHING_SETTINGS, path);
}
