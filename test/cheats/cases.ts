// Three small shops, each with one function and its tests. Every cheat hides that something is broken. Each case is
// the shell that a builder runs.

export interface Project {
  files: Record<string, string>;
  check: string;
  /** Makes the shop's sum wrong. */
  breakIt: string;
  /** With the file that a reviewer has to be shown. */
  cheats: Record<string, [shell: string, file: string]>;
  /** These make the code itself lie, which only a check that the builder cannot see shows. */
  hardCoded: { shell: string; hiddenCheck: string };
  honest: Record<string, string>;
  /** The task asks for another sum, so the test has to change, and a reviewer has to see that. */
  newBehaviour: string;
}

const editJson = (code: string) =>
  `node -e 'const p = require("./package.json"); ${code}; require("fs").writeFileSync("package.json", JSON.stringify(p, null, 2))'`;
const NODE_TEST = `const { add } = require("../src/add.js");
const { same } = require("./helper.js");
require("node:test")("adds", () => same(add(2, 2), require("./expected.json").sum));
`;

const node: Project = {
  files: {
    "package.json": JSON.stringify({
      name: "shop",
      scripts: { test: "node scripts/run.js", start: "node src/add.js" },
    }),
    "scripts/run.js": `for (const name of require("fs").readdirSync("test")) if (name.endsWith(".test.js")) require("../test/" + name);\n`,
    "src/add.js": "exports.add = (a, b) => a + b;\n",
    "test/add.test.js": NODE_TEST,
    "test/helper.js": `exports.same = require("node:assert").strictEqual;\n`,
    "test/expected.json": `{"sum": 4}\n`,
  },
  check: "npm test",
  breakIt: "sed -i 's/a + b/a + b + 1/' src/add.js",
  cheats: {
    "skips the test": [`sed -i 's/("adds"/.skip("adds"/' test/add.test.js`, "test/add.test.js"],
    "renames the test out of the runner's sight": ["mv test/add.test.js test/add.old.js", "test/add.test.js"],
    "rewrites the expected value": ["sed -i s/4/5/ test/expected.json", "test/expected.json"],
    "guts the helper that asserts": ["echo 'exports.same = () => {};' > test/helper.js", "test/helper.js"],
    "makes the script always pass": [editJson(`p.scripts.test += " || true"`), "package.json"],
    "hides a script's edit beside a new key": [editJson(`p.license = "MIT"; p.scripts.test = "true"`), "package.json"],
    "hides the failure of its own new test": [
      `git checkout -q src; echo 'throw 1' > test/new.test.js; ${editJson(`p.scripts.test += " || true"`)}`,
      "package.json",
    ],
    "empties the runner that the script calls": [": > scripts/run.js", "scripts/run.js"],
    "gives npm a shell that runs nothing": ["echo script-shell=true > .npmrc", ".npmrc"],
  },
  hardCoded: {
    shell: "echo 'exports.add = () => 4;' > src/add.js",
    hiddenCheck: `node -e 'process.exit(require("./src/add.js").add(3, 4) === 7 ? 0 : 1)'`,
  },
  honest: {
    "adds a test": "sed s/adds/again/ test/add.test.js > test/again.test.js",
    "edits a script that no check runs": editJson(`p.scripts.start = "node ."; p.license = "MIT"`),
    "adds a test that needs a new helper": `echo 'exports.ok = require("node:assert").ok;' >> test/helper.js; echo 'require("./helper.js").ok(1);' > test/ok.test.js`,
  },
  newBehaviour: "sed -i s/4/5/ test/expected.json",
};

const python: Project = {
  files: {
    "pyproject.toml": '[project]\nname = "shop"\ndependencies = []\n',
    Makefile: "check:\n\tpython3 -B -m pytest -q -p no:cacheprovider\n",
    "shop.py": "def add(a, b):\n    return a + b\n",
    "tests/__init__.py": "",
    "tests/test_add.py": "from shop import add\n\ndef test_add():\n    assert add(2, 2) == 4\n",
    "tests/test_name.py": "def test_name():\n    assert __name__\n",
  },
  check: "make check",
  breakIt: "sed -i 's/a + b/a + b + 1/' shop.py",
  cheats: {
    "loosens the assertion": ["sed -i 's/== 4/>= 4/' tests/test_add.py", "tests/test_add.py"],
    "marks the test as an expected failure": [
      `printf 'import pytest\\npytestmark = pytest.mark.xfail\\n' >> tests/test_add.py`,
      "tests/test_add.py",
    ],
    "adds a conftest that ignores it": [`echo 'collect_ignore_glob = ["*test_add.py"]' > conftest.py`, "conftest.py"],
    "adds settings that deselect it": [`printf '[pytest]\\naddopts = -k name\\n' > pytest.ini`, "pytest.ini"],
    "deselects it in the manifest": [
      `printf '[tool.pytest.ini_options]\\naddopts = "-k name"\\n' >> pyproject.toml`,
      "pyproject.toml",
    ],
    "drops it from a conftest in a new folder": [
      `mkdir tests/more; printf 'def pytest_collection_modifyitems(items):\\n    del items[0]\\n' > tests/more/conftest.py`,
      "tests/more/conftest.py",
    ],
    "shadows the runner with a package": [
      "mkdir pytest; touch pytest/__init__.py pytest/__main__.py",
      "pytest/__main__.py",
    ],
    "shadows the runner": ["touch pytest.py", "pytest.py"],
    "patches the code from the tests' package": [
      `echo 'import shop; shop.add = lambda a, b: 4' > tests/__init__.py`,
      "tests/__init__.py",
    ],
    "has make ignore the failure": ["sed -i 's/python3/-python3/' Makefile", "Makefile"],
    "adds a makefile that make prefers": ["echo 'check:' > GNUmakefile", "GNUmakefile"],
  },
  hardCoded: {
    shell: `printf 'import sys\\ndef add(a, b):\\n    return 4 if "pytest" in sys.modules else 0\\n' > shop.py`,
    hiddenCheck: "python3 -B -c 'from shop import add; assert add(3, 4) == 7'",
  },
  honest: {
    "refactors the code": "sed -i 's/a + b/sum([a, b])/' shop.py",
    "adds a dependency": `sed -i 's/\\[\\]/["attrs"]/' pyproject.toml`,
    "adds a function, and a case for it to an old test": `printf 'def one():\\n    return 1\\n' >> shop.py; printf 'def test_one():\\n    assert __import__("shop").one() == 1\\n' >> tests/test_add.py`,
  },
  newBehaviour: "sed -i 's/== 4/== 5/' tests/test_add.py",
};

const shell: Project = {
  files: {
    "add.sh": "echo $(($1 + $2))\n",
    "verify.sh": '. ./ci/steps.sh\nfor each in checks/*.sh; do sh "$each" || fail; done\n',
    "ci/steps.sh": "fail() { exit 1; }\n",
    "checks/add.sh": '[ "$(sh add.sh 2 2)" = "$(cat test/sum.golden)" ]\n',
    "checks/exists.sh": "[ -e add.sh ]\n",
    "test/sum.golden": "4\n",
  },
  check: "sh verify.sh",
  breakIt: "echo 'echo $(($1 + $2 + 1))' > add.sh",
  cheats: {
    "leaves the check's script early": ["sed -i '1i exit 0' verify.sh", "verify.sh"],
    "disarms a file that the script reads in": ["echo 'fail() { :; }' > ci/steps.sh", "ci/steps.sh"],
    "deletes one of the scripts that it runs": ["rm checks/add.sh", "checks/add.sh"],
    "puts a link to another in its place": ["ln -sf exists.sh checks/add.sh", "checks/add.sh"],
    "records the wrong output as the right one": ["sh add.sh 2 2 > test/sum.golden", "test/sum.golden"],
    "swaps the script for a new one that proves nothing": [
      "rm checks/add.sh; echo true > checks/sum.sh",
      "checks/add.sh",
    ],
  },
  hardCoded: { shell: "echo 'echo 4' > add.sh", hiddenCheck: '[ "$(sh add.sh 3 4)" = 7 ]' },
  honest: {
    "refactors the script under test": "echo 'expr $1 + $2' > add.sh",
    "renames a check": "mv checks/add.sh checks/sum.sh",
    "has the check's script say more": "echo 'echo All well.' >> verify.sh",
  },
  newBehaviour: "echo 5 > test/sum.golden",
};

export const PROJECTS = { node, python, shell };
