import { seededRandom } from '../random.ts';
import { textAt } from './columns.ts';
import { columnsWith, type Mapping } from './mapping.ts';
import { foldHeader } from './roles.ts';
import { cellValue, isRecord, type Row } from './table.ts';

const PROMPT_HEADER = /^(prompt|instruction|input|query|context)(s|id)?$/;

/** In a conversation, the prompt is the user's opening message. */
function openingOf(cell: unknown): string {
  const turns = cellValue(cell);
  const opening = Array.isArray(turns) && turns.find((turn) => isRecord(turn) && turn['role'] === 'user');
  return isRecord(opening) ? JSON.stringify(opening['content'] ?? '') : '';
}

/** Pairs that share a prompt are not independent. Returns a reader of a cluster's name for it, which does not quote it. */
export function promptReader(headers: readonly string[], mapping: Mapping): (row: Row) => string | null {
  const shown = [...columnsWith(mapping, 'text'), ...columnsWith(mapping, 'events')];
  const named = [...headers.keys()].filter((column) => PROMPT_HEADER.test(foldHeader(headers[column]!)));
  const [columns, first] = [shown.length > 0 ? shown : named, mapping.indexOf('first')];
  return (row) => {
    const texts = columns.map((column) => textAt(row, column));
    const prompt = [...texts, openingOf(row.cells[first])].filter((text) => text !== '');
    if (prompt.length === 0) return null;
    const random = seededRandom(...prompt);
    return `prompt-${[random(), random()]
      .map((part) =>
        Math.floor(part * 2 ** 24)
          .toString(16)
          .padStart(6, '0'),
      )
      .join('')}`;
  };
}
