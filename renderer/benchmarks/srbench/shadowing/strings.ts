import { defineStrings } from '../../../ui/language/strings.ts';

export const useShadowStrings = defineStrings('srbench-shadowing', {
  en: {
    turn: 'Turn {{turn}}.',
    inOrder:
      'You take each turn in a recorded player’s place. The recording, not your move, carries the game on, so earlier moves shown as yours are that player’s.',
    onlyTurn:
      'You take this one turn in a recorded player’s place, and get no reply. Any earlier moves shown as yours are that player’s.',
    saved: 'Your turn is saved',
    goesOn:
      'The game now goes on from what the recorded player did, which may differ from what you did. Read the new position before you move.',
    nextTurn: 'Show the next turn',
    gameOf: 'Game {{number}} of {{total}}',
    practice: 'Practice turn',
    continue: 'Continue',
  },
  zh: {
    turn: '第 {{turn}} 回合。',
    inOrder:
      '你将在每个回合替一位已录制的玩家做决定。对局按录制内容继续，而不是按你的操作继续，因此此前标为“你”的操作都是那位玩家做的。',
    onlyTurn: '你只需替一位已录制的玩家完成这一个回合，不会收到答复。此前标为“你”的操作都是那位玩家做的。',
    saved: '你的回合已保存',
    goesOn: '接下来，对局将按那位玩家当时的操作继续，可能与你的操作不同。请先看清新的局面再操作。',
    nextTurn: '显示下一回合',
    gameOf: '第 {{number}} 局，共 {{total}} 局',
    practice: '练习回合',
    continue: '继续',
  },
});
