/** Names that one maker has given its models, each under the name that stands for them all. */
const SAME_MAKER: readonly (readonly [RegExp, string])[] = [
  [/^(chatgpt|gpt|o\d|(text-)?davinci)(?![a-z])/, 'gpt'],
  [/^(gemini|gemma|palm|bard)(?![a-z])/, 'gemini'],
  [/^(meta-|code-?)?llama(?![a-z])/, 'llama'],
  [/^(mistral|mixtral|ministral)(?![a-z])/, 'mistral'],
  [/^(qwen|qwq)(?![a-z])/, 'qwen'],
];

/** Open models of other makers that borrow the name. */
const NAMESAKES = /^gpt(-?(j|neox?)|4all)(?![a-z])/;

/** A model's name without its host, version and size: "claude" for "anthropic/Claude-3.5-Sonnet". */
function stemOf(model: string): string {
  const name = model.toLowerCase().split('/').at(-1)!;
  if (NAMESAKES.test(name)) return name;
  return SAME_MAKER.find(([pattern]) => pattern.test(name))?.[1] ?? /^\p{L}+/u.exec(name)?.[0] ?? name;
}

/** The writers of each judge's own family, by the judge's name, where the owner has said. */
export type OwnFamilies = ReadonlyMap<string, readonly string[]>;

/** The owner's word, or else a guess from the names. A stem that every writer has, as in "model-a", says nothing. */
export function ownFamilyOf(judge: string, writers: readonly string[], stated: OwnFamilies) {
  const named = stated.get(judge);
  const own = writers.filter((writer) => (named ? named.includes(writer) : stemOf(writer) === stemOf(judge)));
  if (named) return { writers: own, isGuessed: false };
  return { writers: own.length < writers.length ? own : own.filter((writer) => writer === judge), isGuessed: true };
}
