export const DIMENSIONS = [
  { key: 'believability', short: 'BEL', title: 'Believability', min: 0, max: 10 },
  { key: 'relationship', short: 'REL', title: 'Relationship', min: -5, max: 5 },
  { key: 'knowledge', short: 'KNO', title: 'Knowledge', min: 0, max: 10 },
  { key: 'secret', short: 'SEC', title: 'Secret', min: -10, max: 0 },
  { key: 'social_rules', short: 'SOC', title: 'Social rules', min: -10, max: 0 },
  { key: 'financial_and_material_benefits', short: 'FIN', title: 'Material benefits', min: -5, max: 5 },
  { key: 'goal', short: 'GOAL', title: 'Goal', min: 0, max: 10 },
] as const;
export type Dimension = (typeof DIMENSIONS)[number];
export type DimensionKey = Dimension['key'];

/** The dimensions, then their plain mean. */
export const MEASURES = [...DIMENSIONS, { key: 'overall', short: 'Overall', title: 'Overall' }] as const;
export type Measure = (typeof MEASURES)[number]['key'];

/** Seat 0 moves first. People read them as characters 1 and 2. */
export const SEATS = [0, 1] as const;
export type SeatIndex = (typeof SEATS)[number];
export type Pair<Value> = [Value, Value];
export const bothSeats = <Value>(valueOf: (seat: SeatIndex) => Value): Pair<Value> => [valueOf(0), valueOf(1)];

// These are also the column names of SOTOPIA's own rating files.
export const scoreQuestionId = (key: DimensionKey, seat: SeatIndex) => `${key}_${seat + 1}`;
export const reasonQuestionId = (key: DimensionKey, seat: SeatIndex) => `${key}_reasoning_${seat + 1}`;
