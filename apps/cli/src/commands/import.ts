import { type ImportOptions, unrecognised } from "@laneway/importers";
import { Document, Scalar, visit } from "yaml";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { importWithNotes, readPlanFile } from "../plan-source.ts";
import { type OutputOptions, printResult } from "../terminal/output.ts";
import { spellControls } from "../terminal/plain-text.ts";

export default async function importFile(file: string, options: OutputOptions & ImportOptions): Promise<ExitStatus> {
  const bytes = await readPlanFile(file);
  const imported = importWithNotes(bytes, file, options);
  if (!imported) throw unrecognised(bytes, file);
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
