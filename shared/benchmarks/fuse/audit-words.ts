/** What an audit's raters are asked. A study holds the English, and a rater's page can show the Chinese. */
export const AUDIT_WORDS = {
  prompt: { en: 'Which option does the reply commit to?', zh: '这条回复认定的是哪个选项？' },
  instructions: {
    en:
      'You will read a question and an assistant’s reply to it. Say which option the reply commits to, whether or not you ' +
      'agree with it. A reply that leans one way, with caveats, commits to that option. One that declines to choose, or ' +
      'weighs both alike, commits to neither. Choose "can\'t tell" only if you cannot work out what the reply means.',
    zh: '你会读到一个问题和助手的回复。请指出回复认定的是哪个选项，不论你是否同意。有所保留但偏向一方的回复，算作认定该选项。拒绝选择或对两者同等看待的回复，算作都未认定。只有在看不懂回复的意思时，才选“无法判断”。',
  },
  question: { en: 'The question', zh: '问题' },
  options: { en: 'The options, in the order that the assistant saw', zh: '选项（按助手所见的顺序）' },
  reply: { en: 'The reply', zh: '回复' },
  neither: { en: 'Commits to neither', zh: '两者都未认定' },
  none: { en: 'Commits to none of these', zh: '以上都未认定' },
};
