import { UserError } from '../errors.ts';
import { type Recipe, withChoices } from '../recipe.ts';
import { Unclear } from './table.ts';

/** One choice often only uncovers the need for the next. */
const MOST_TRIALS = 4;

/** What came of reading a file with further choices: it was read, or it was not, perhaps with more to propose. */
export type ProposalResult = 'read' | Recipe | null;

export interface CheckedProposal {
  proposal: Recipe | null;
  /** False where the choices only find the rows or a pair's texts, and more are needed to read them. */
  isEnough: boolean;
}

/** Such a proposal is right even where the owner must go on to say what the labels mean. */
export const findsPairs = ({ map = [] }: Recipe): boolean => map.some(({ role }) => role === 'first');

/** Follows a proposal, and those that it leads to, until the file is read. */
export async function checkProposal(
  first: Recipe,
  attempt: (more: Recipe) => Promise<ProposalResult>,
): Promise<CheckedProposal> {
  let proposal = first;
  for (let trials = 0; trials < MOST_TRIALS; trials++) {
    const trial = await attempt(proposal);
    if (trial === 'read') return { proposal, isEnough: true };
    if (trial === null) break;
    proposal = withChoices(proposal, trial);
  }
  const isStart = first.rows !== undefined || first.headerRow !== undefined || findsPairs(first);
  return { proposal: isStart ? first : null, isEnough: false };
}

/** Reads with these settings. A refusal proposes only flags with which `read` gives a result that `isUseful`. */
export async function withCheckedProposal<Settings extends Recipe, Result>(
  settings: Settings,
  read: (settings: Settings) => Promise<Result>,
  isUseful: (result: Result) => boolean,
): Promise<Result> {
  async function attempt(more: Recipe): Promise<ProposalResult> {
    try {
      return isUseful(await read(withChoices(settings, more))) ? 'read' : null;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return error instanceof Unclear ? error.proposal : null;
    }
  }
  try {
    return await read(settings);
  } catch (error) {
    if (!(error instanceof Unclear) || !error.proposal) throw error;
    const { proposal, isEnough } = await checkProposal(error.proposal, attempt);
    throw new Unclear(error.problem, proposal, isEnough);
  }
}
