import { evaluate } from "./src/evaluate.mjs";
import { format } from "./src/format.mjs";
import { parse } from "./src/parse.mjs";

try {
  console.log(format(evaluate(parse(process.argv.slice(2).join(" ")))));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
