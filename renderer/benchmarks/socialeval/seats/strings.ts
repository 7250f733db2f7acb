import { defineStrings } from '../../../language/strings.ts';

export const useStoryStrings = defineStrings('story', {
  en: {
    story: 'The story',
    characters: 'Characters',
    youAre: 'You are {{name}}',
    goal: 'Your goal',
    about: 'Known to all',
    secret: 'Known only to you',
    cast: 'Other characters',
    ask: 'What do you say or do?',
    noGoingBack: 'Pick one and confirm it. There is no going back.',
    silence: '(Say nothing.)',
    confirm: 'Confirm',
    end: 'The end',
    storyOf: 'Story {{number}} of {{total}}',
  },
  zh: {
    story: '故事',
    characters: '人物',
    youAre: '你是{{name}}',
    goal: '你的目标',
    about: '公开信息',
    secret: '只有你知道',
    cast: '其他人物',
    ask: '你会怎么说、怎么做？',
    noGoingBack: '选择一项并确认。确认后不能返回。',
    silence: '（保持沉默。）',
    confirm: '确认',
    end: '故事结束',
    storyOf: '第 {{number}} 个故事，共 {{total}} 个',
  },
});
