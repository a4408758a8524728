import { expect, test } from "vitest";
import { AnswerMeter } from "./answer-meter.ts";

/** Feeds the answer byte by byte. */
function meter(answer: string, isStream: boolean) {
  const total = { input: 0, output: 0, cached: 0, model: undefined as string | undefined };
  const reader = new AnswerMeter(isStream, ({ input, output, cached }, model) => {
    Object.assign(total, {
      input: total.input + input,
      output: total.output + output,
      cached: total.cached + cached,
      model,
    });
  });
  for (const byte of Buffer.from(answer)) reader.write(Buffer.of(byte));
  reader.end(400);
  reader.flush();
  return total;
}

const stream = (events: object[]) => events.map((event) => `data: ${JSON.stringify(event)}\r\n\r\n`).join("");
const SPENT = { input: 70, output: 9, cached: 30, model: "m" };

const fromAnthropic = { input_tokens: 60, cache_creation_input_tokens: 10, cache_read_input_tokens: 30 };
const fromResponses = { input_tokens: 100, input_tokens_details: { cached_tokens: 30 }, output_tokens: 9 };
const fromChat = { prompt_tokens: 100, prompt_tokens_details: { cached_tokens: 30 }, completion_tokens: 9 };
const fromGemini = [
  { modelVersion: "m", usageMetadata: { promptTokenCount: 100 } },
  {
    usageMetadata: {
      promptTokenCount: 100,
      cachedContentTokenCount: 30,
      candidatesTokenCount: 5,
      thoughtsTokenCount: 4,
    },
  },
];

test.each([
  [
    "Anthropic's Messages",
    [{ message: { model: "m", usage: { ...fromAnthropic, output_tokens: 1 } } }, { usage: { output_tokens: 9 } }],
    { model: "m", usage: { ...fromAnthropic, output_tokens: 9 } },
  ],
  [
    "OpenAI's Responses",
    [{ response: { usage: null } }, { response: { model: "m", usage: fromResponses } }],
    { model: "m", usage: fromResponses },
  ],
  ["Chat Completions", [{ usage: null }, { model: "m", usage: fromChat }], { model: "m", usage: fromChat }],
  ["Gemini", fromGemini, fromGemini],
])("an answer of %s is counted once, streamed or whole", (_api, events, whole) => {
  expect(meter(stream(events), true)).toEqual(SPENT);
  expect(meter(JSON.stringify(whole, null, 2), false)).toEqual(SPENT);
});

test("an answer that states no usage is charged by its size, whatever the model's words say", () => {
  const words = { choices: [{ delta: { content: `\n\n${stream([{ usage: { prompt_tokens: 0 } }])}` } }] };
  expect(meter(stream([words, words, words]), true)).toMatchObject({ input: 100, output: 6 });
});
