import { expect, test } from "vitest";
import { pathsIn } from "./paths-in-text.ts";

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
