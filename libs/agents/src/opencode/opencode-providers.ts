import type { Cloud } from "../login/clouds.ts";

/** What Laneway knows of a provider that is built into opencode. */
export interface KnownProvider {
  keyVariables?: readonly string[];
  /** Missing where it differs from model to model, so that no proxy can stand in for it. */
  baseUrl?: string;
  /** What opencode reaches when the proxy does not hold its log-in. */
  directUrls?: readonly string[];
  cloud?: Cloud;
}

export const KNOWN_PROVIDERS: Readonly<Record<string, KnownProvider>> = {
  anthropic: { keyVariables: ["ANTHROPIC_API_KEY"], baseUrl: "https://api.anthropic.com/v1" },
  openai: {
    keyVariables: ["OPENAI_API_KEY"],
    baseUrl: "https://api.openai.com/v1",
    directUrls: ["https://chatgpt.com", "https://auth.openai.com"],
  },
  google: {
    keyVariables: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY"],
    baseUrl: "https://generativelanguage.googleapis.com/v1beta",
  },
  openrouter: { keyVariables: ["OPENROUTER_API_KEY"], baseUrl: "https://openrouter.ai/api/v1" },
  groq: { keyVariables: ["GROQ_API_KEY"], baseUrl: "https://api.groq.com/openai/v1" },
  mistral: { keyVariables: ["MISTRAL_API_KEY"], baseUrl: "https://api.mistral.ai/v1" },
  deepseek: { keyVariables: ["DEEPSEEK_API_KEY"], baseUrl: "https://api.deepseek.com" },
  xai: { keyVariables: ["XAI_API_KEY"], baseUrl: "https://api.x.ai/v1" },
  opencode: { keyVariables: ["OPENCODE_API_KEY"], directUrls: ["https://opencode.ai"] },
  "opencode-go": { directUrls: ["https://opencode.ai"] },
  "github-copilot": { directUrls: ["https://api.githubcopilot.com"] },
  "amazon-bedrock": { cloud: "aws" },
  "google-vertex": { cloud: "google" },
  "google-vertex-anthropic": { cloud: "google" },
};
