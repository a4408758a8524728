import { Refusal } from "@laneway/domain";
import { FORMAT_NAMES, type ImportOptions } from "@laneway/importers";
import { Document, Scalar, visit } from "yaml";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { importWithNotes, readPlanFile } from "../plan-source.ts";
import { type OutputOptions, printResult } from "../terminal/output.ts";
import { spellControls } from "../terminal/plain-text.ts";

export default async function importFile(file: string, options: OutputOptions & ImportOptions): Promise<ExitStatus> {
  const imported = importWithNotes(await readPlanFile(file), file, options);
  if (!imported) {
    throw new Refusal("invalid", {
      code: "plan.invalid",
      message: `${file} is in none of the formats that can be imported: ${FORMAT_NAMES.join(", ")}.`,
      action: "Check that it is whole, and as its tool wrote it. `laneway plan` names any mistake in JSON or YAML.",
    });
  }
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
