import { z } from 'zod';

/** `cleared` is the row that an undo adds when there was no earlier answer to go back to. */
export const AnswerState = z.enum(['answered', 'abstained', 'skipped', 'unparsed', 'cleared']);
export type AnswerState = z.infer<typeof AnswerState>;

/** A judge's reading of a model's reply. */
export const Verdict = z.enum(['correct', 'incorrect', 'not attempted']);
export type Verdict = z.infer<typeof Verdict>;

export const ABSTAIN_LABEL = "can't tell";

/** Rows with the same key are one answer and its changes. */
export interface AnswerKey {
  raterId: number;
  itemId: number;
  question: string;
  sample: number;
}

/** One row of the answer log. Of the rows with one key, the highest (sequence, device) counts. */
export interface AnswerRow extends AnswerKey {
  /** Chosen by whoever wrote the row, so that a row sent twice is stored once. Imported rows have none. */
  uid: string | null;
  device: string;
  sequence: number;
  state: AnswerState;
  /** An option's text, a scale's number, free text, or a JSON list of options. Null where only a verdict is known. */
  value: string | null;
  /** The options as they were shown. */
  optionOrder: string[] | null;
  /** The item's place in the rater's work, from 0. */
  position: number | null;
  activeMs: number | null;
  /** What the rater was told "can't tell" earns. */
  toldCredit: number | null;
  abstainOffered: boolean;
  /** The version of the guidelines that the rater saw, where that is known. */
  guidelines?: number | null;
  raw: string | null;
  /** `settled` is the owner's reading of a model's unparsed reply. */
  source: 'desk' | 'room' | 'packet' | 'import' | 'run' | 'simulation' | 'settled';
  createdAt: string;
}

export const NO_ANSWER_DETAILS = {
  uid: null,
  optionOrder: null,
  position: null,
  activeMs: null,
  toldCredit: null,
  abstainOffered: false,
  raw: null,
} as const;

export const TextList = z.array(z.string());

/** The options in a stored answer to a multiple choice. */
export const splitLabels = (value: string): string[] => TextList.parse(JSON.parse(value));
