import { expect, test } from "vitest";
import { pathsIn } from "./paths-in-text.ts";
import { RepositoryFiles } from "./repository-files.ts";

test.each([
  ["Add the model in src/cart.py.", ["src/cart.py"]],
  ["Edit `web/(shop)/[sku]/page.tsx` (and ./lib/tax.ts:40)", ["web/(shop)/[sku]/page.tsx", "lib/tax.ts"]],
  // A Chinese file name cannot be told from the prose around it, so its folder stands for it.
  ["修改api/价格.go与web/cart.go，然后测试", ["api", "web/cart.go"]],
  ["Fill **assets/icons/** and src/**/*.css, then tests/unit", ["assets/icons/**", "src/**/*.css", "tests/unit"]],
  [String.raw`See [the guide](docs/guide.md) and src\win\main.cs`, ["docs/guide.md", "src/win/main.cs"]],
  ["Update package.json, .env.example and cart.rb", ["package.json", ".env.example", "**/cart.rb"]],
  ["Split cart.rb, which is app/cart.rb", ["app/cart.rb"]],
  ["Use Node.js 20.1 and/or @acme/ui.js for GET /v1/a.json, e.g. res.json() at https://example.com/a.md", []],
  ["Never ../outside.txt or .git/hooks/a.sh", []],
])("the paths in %j", (text, paths) => {
  expect(pathsIn(text)).toEqual(paths);
});

test.each([
  "Return res.json, and read this.state.css or threading.Lock",
  "Divide width/image.height, and total/items.length",
  "Call open(data/seeds.csv and rows[0]/cols.sql",
  "Set point.r and a.b.c from app.config.secret",
  "Name them .test.ts, and run s/old/new/",
  'Add #include <sys/stat.h> and import { map } from "lodash/fp.js"',
  "Ignore __pycache__/, node_modules/ and build/*.o",
  "Draw it with chart.js, and measure with coverage.py",
  "Like this:\n```js\nconst page = reply.html;\nload('vendor/tiny.js')\n```",
])("%j holds only code", (text) => {
  expect(pathsIn(text)).toEqual([]);
});

test.each([
  ["Change cart.py/order.py", ["**/cart.py", "**/order.py"]],
  ["_Files: web/cart.ts_ and _docs/cart.md_", ["web/cart.ts", "docs/cart.md"]],
  ["Add app/shop/[sku] and routes/$id.tsx", ["app/shop/[sku]", "routes/$id.tsx"]],
  ["Like this:\n```js\n// src/cart.js\nreply.html\n```", ["src/cart.js"]],
])("paths are told from what surrounds them in %j", (text, paths) => {
  expect(pathsIn(text)).toEqual(paths);
});

test.each([
  ["a name that one file has", "Mend App.js and stock.py", ["web/App.js", "shop/core/stock.py"]],
  ["a name that several have", "Mend util.py", ["**/util.py"]],
  ["a path from a folder below the root", "Mend core/stock.py", ["shop/core/stock.py"]],
  ["a new file in such a folder", "Add core/tax.py", ["core/tax.py", "shop/core/tax.py"]],
  ["a folder that prose could be", "Tidy shop/core, and read/write it", ["shop/core"]],
  ["an unusual extension", "Add web/menu.riot, not rows/cols.size", ["web/menu.riot"]],
  ["a code block", "```\nweb/App.js\nother/App.ts\n```", ["web/App.js"]],
  ["a plain word", "Open the web shop", []],
])("the repository's files settle %s", (_, text, paths) => {
  const files = new RepositoryFiles(["web/App.js", "shop/core/stock.py", "shop/core/util.py", "shop/util.py"]);
  expect(pathsIn(text, files)).toEqual(paths);
});
