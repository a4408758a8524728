import { type ImportOptions, unrecognised } from "@laneway/importers";
import { Document, Scalar, visit } from "yaml";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { noteImport, openPlan } from "../plan-source.ts";
import { type OutputOptions, printResult, warn } from "../terminal/output.ts";
import { spellControls } from "../terminal/plain-text.ts";

export default async function importFile(named: string, options: OutputOptions & ImportOptions): Promise<ExitStatus> {
  const opened = await openPlan(named, options);
  if (!opened.imported) throw unrecognised(opened.bytes, opened.file);
  const { file, imported } = opened;
  noteImport(file, imported);
  if (imported.ignoredTag) warn("--tag changed nothing: it chooses a list in a Task Master file that has tags.");
  printResult(options, imported.document, () => asYaml(imported.document, imported.format));
  return EXIT.done;
}

function asYaml(plan: unknown, format: string): string {
  const document = new Document(plan);
  document.commentBefore = ` Imported from ${format}. Add \`agents\` and \`checks\`, or pass --agent and --check.`;
  // Only in double quotes does a control character that is spelt out for the terminal read back as itself.
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === "string" && spellControls(node.value) !== node.value) node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return spellControls(document.toString({ lineWidth: 0 })).trimEnd();
}
