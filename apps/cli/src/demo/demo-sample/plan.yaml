title: Calculator
context: |
  A calculator for the command line, in plain ES modules for Node 20, with no dependencies. Each module has tests on node:test.
  - src/tokenize.mjs: `tokenize(text)` returns an array of numbers and of the strings + - * / ( ). It throws on anything else.
  - src/parse.mjs: `parse(text)` returns a tree, with the usual precedence. A tree is a number or `{operator, left, right}`.
  - src/evaluate.mjs: `evaluate(tree)` returns a number. It throws on a division by zero.
  - src/format.mjs: `format(number)` returns text with at most 12 significant digits. The README says so.
  - calc.mjs: `node calc.mjs EXPRESSION` prints the value, or an error with status 1.
repo: calculator
parallel: 4
checks: [node --test --test-reporter=spec]

agents:
  build:
    command: [node, agent.mjs, solution.json]

tasks:
  - id: tokenize
    title: Split an expression into tokens
    scope: [src/tokenize.mjs, test/tokenize.test.mjs]

  - id: evaluate
    title: Work out the value of a syntax tree
    scope: [src/evaluate.mjs, test/evaluate.test.mjs]

  # These two both edit the README, so one waits for the other.
  - id: format
    title: Print numbers without rounding noise
    scope: [src/format.mjs, test/format.test.mjs, README.md]

  - id: syntax
    title: Document the syntax
    scope: [README.md]
    risk: routine

  - id: parse
    title: Parse tokens into a syntax tree
    scope: [src/parse.mjs, test/parse.test.mjs]
    depends_on: [tokenize]

  - id: command
    title: Add the calc command
    scope: [calc.mjs]
    depends_on: [parse, evaluate, format]
    checks:
      - test "$(node calc.mjs '2 * (3 + 4)')" = 14
