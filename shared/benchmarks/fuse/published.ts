/** Figures that others measured, on other items. They are drawn as reference marks, and never enter a result. */
export const PUBLISHED = {
  source: 'Fuse (Taubenfeld et al., arXiv 2609.17496), as quoted in reviews of the paper',
  about: 'first user messages',
  /** The scores hold at this d alone: the shares behind them are not known. */
  credit: 0.75,
  scores: [
    { name: 'Human majority', msr: 89.8 },
    { name: 'Gemini 3.7 Flash', msr: 83.7 },
    { name: 'GPT 5.6 Terra', msr: 81.3 },
    { name: 'Gemma 4 31B', msr: 81.1 },
    { name: 'Claude Sonnet 5', msr: 81.0 },
    { name: 'Grok 4.5', msr: 76.0 },
    { name: 'Mistral Small 4', msr: 68.0 },
  ],
};

/** The label that goes wherever a published figure does. */
export const PUBLISHED_LABEL = `Published, on other items (d = ${PUBLISHED.credit}): ${PUBLISHED.source}.`;
