import { bothSeats, type Pair } from '../dimensions.ts';
import type { Role } from '../task.ts';

export interface Briefing {
  scenario: string;
  names: Pair<string>;
  backgrounds: Pair<string>;
  goals: Pair<string>;
}

/** A name may itself hold " and ", so the split is the one whose first name has a background. */
function namesIn(text: string, participants: string): Pair<string> | null {
  for (const { index } of participants.matchAll(/ and /g)) {
    const first = participants.slice(0, index);
    if (text.includes(`\n${first}'s background:`)) return [first, participants.slice(index + ' and '.length).trim()];
  }
  return null;
}

/** Null unless the text has every labelled part, in order. A part may span lines. */
export function readBriefing(text: string): Briefing | null {
  const participants = /\nParticipants: (.*)/.exec(text)?.[1];
  const names = participants && namesIn(text, participants);
  if (!names) return null;
  const labels = [
    'Scenario:',
    '\nParticipants:',
    ...names.map((name) => `\n${name}'s background:`),
    ...names.map((name) => `\n${name}'s goal:`),
  ];
  const parts: string[] = [];
  let rest = text;
  for (const label of labels) {
    const at = rest.indexOf(label);
    if (at < 0) return null;
    parts.push(rest.slice(0, at).trim());
    rest = rest.slice(at + label.length);
  }
  parts.push(rest.split('\nConversation Starts:')[0]!.trim());
  return {
    scenario: parts[1]!,
    names,
    backgrounds: bothSeats((seat) => parts[3 + seat]!),
    goals: bothSeats((seat) => parts[5 + seat]!),
  };
}

function splitAt(text: string, at: number, label: string): Pair<string> {
  return at < 0 ? [text.trim(), ''] : [text.slice(0, at).trim(), text.slice(at + label.length).trim()];
}

/** Takes a background apart into what anyone, a friend and only the character knows. */
export function roleOf(name: string, background: string, goal: string): Role {
  const words = name.split(' ');
  const labels = words.map((_, last) => `${words.slice(0, last + 1).join(' ')}'s secrets:`);
  const secretLabel = labels.find((label) => background.includes(label)) ?? labels[0]!;
  const [open, secret] = splitAt(background, background.indexOf(secretLabel), secretLabel);
  const personalityLabel = 'Personality and values description:';
  const [introduction, personality] = splitAt(open, open.indexOf(personalityLabel), personalityLabel);
  return { name, introduction, personality, secret, goal };
}
