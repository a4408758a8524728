import { parseEnv } from "node:util";
import type { Effort } from "@laneway/domain";
import { z } from "zod";
import { parseJsonSettings, pickVariables, withFile, withVariablesFrom } from "../home/agent-settings.ts";
import type { AgentSettings, Variables } from "../home/needs.ts";

export const PROVIDER_VARIABLES =
  /^(GEMINI_(API_KEY|MODEL)|GOOGLE_(API_KEY|CLOUD_(PROJECT(_ID)?|LOCATION)|GENAI_\w+|(GEMINI|VERTEX)_BASE_URL|APPLICATION_CREDENTIALS))$/;

const SETTINGS_FILE = ".gemini/settings.json";
const ENV_FILE = ".gemini/.env";

/** Gemini 3 takes a level, and Gemini 2.5 a number of tokens. The largest here is the most that all of 2.5 take. */
const THINKING: Record<Effort, { thinkingLevel: string; thinkingBudget: number }> = {
  low: { thinkingLevel: "LOW", thinkingBudget: 1024 },
  medium: { thinkingLevel: "MEDIUM", thinkingBudget: 8192 },
  high: { thinkingLevel: "HIGH", thinkingBudget: 24_576 },
  xhigh: { thinkingLevel: "HIGH", thinkingBudget: 24_576 },
  max: { thinkingLevel: "HIGH", thinkingBudget: 24_576 },
};

const settingsSchema = z.looseObject({
  security: z.looseObject({ auth: z.looseObject({ selectedType: z.string().optional() }).optional() }).optional(),
  modelConfigs: z.looseObject({ customOverrides: z.array(z.unknown()).optional() }).optional(),
});
type GeminiSettings = z.output<typeof settingsSchema>;

/** Undefined for a file that is broken, of which Gemini CLI itself complains. */
function readSettings({ files }: AgentSettings): GeminiSettings | undefined {
  return settingsSchema.safeParse(parseJsonSettings(files[SETTINGS_FILE] ?? "{}")).data;
}

/** How the user has chosen to log in. */
export function authTypeOf(settings: AgentSettings): string | undefined {
  return readSettings(settings)?.security?.auth?.selectedType;
}

export function prepareGemini(users: AgentSettings, effort: Effort | undefined): AgentSettings {
  // In a folder that it does not trust, Gemini CLI skips even the user's own `.env`, where its key usually is.
  const inEnvFile = parseEnv(users.files[ENV_FILE]?.trim().replaceAll(/\r\n?/g, "\n") ?? "") as Variables;
  const isMissing = (name: string): boolean => PROVIDER_VARIABLES.test(name) && !(name in users.variables);
  const settings = withVariablesFrom(users, ENV_FILE, pickVariables(inEnvFile, isMissing));

  const written = readSettings(settings);
  if (written === undefined) return settings;
  const pinned = withAuthType(written, settings.variables);
  const prepared = effort === undefined ? pinned : withEffort(pinned, effort);
  return prepared === written ? settings : withFile(settings, SETTINGS_FILE, JSON.stringify(prepared));
}

/** Under ACP, only its settings can choose a log-in. In a terminal, these variables do that too. */
function withAuthType(written: GeminiSettings, variables: Variables): GeminiSettings {
  const { security } = written;
  const selectedType = authTypeNamedBy(variables);
  if (security?.auth?.selectedType !== undefined || selectedType === undefined) return written;
  return { ...written, security: { ...security, auth: { ...security?.auth, selectedType } } };
}

function authTypeNamedBy(variables: Variables): string | undefined {
  if (variables.GOOGLE_GENAI_USE_GCA === "true") return "oauth-personal";
  if (variables.GOOGLE_GENAI_USE_VERTEXAI === "true") return "vertex-ai";
  return undefined;
}

function withEffort(written: GeminiSettings, effort: Effort): GeminiSettings {
  const { thinkingLevel, thinkingBudget } = THINKING[effort];
  const override = (model: string, thinkingConfig: object): object => ({
    match: { model },
    modelConfig: { generateContentConfig: { thinkingConfig } },
  });
  const customOverrides = [
    ...(written.modelConfigs?.customOverrides ?? []),
    // Each family of chat models extends one of these two.
    override("chat-base-3", { thinkingLevel }),
    override("chat-base-2.5", { thinkingBudget }),
  ];
  return { ...written, modelConfigs: { ...written.modelConfigs, customOverrides } };
}
