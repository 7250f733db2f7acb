import { defineStrings } from '../../ui/language/strings.ts';

export const useJoinStrings = defineStrings('join', {
  en: {
    title: 'Take part in this study',
    items_one: 'You will read one item and answer questions about it.',
    items_other: 'You will read about {{count}} items and answer questions about them.',
    resuming: 'Each answer is saved as you give it. If the page closes, open the same link in this browser to go on.',
    begin: 'Begin',
    preview: 'This is a preview. Accept the HIT to begin.',
    'no-id': 'This address lacks your participant id. Please open the study from the site where you signed up for it.',
    closed: 'This study is not taking any more people. Thank you for your interest.',
    full: 'Every place is taken at the moment. One may come free if somebody leaves, so you can try again later.',
    barred: 'You cannot take any further part in this study. Please contact the person running it.',
    submit: 'Submit the HIT',
    return: 'Finish and return to {{site}}',
    returnHint: 'Press the button, so that your work is credited.',
  },
  zh: {
    title: '参加本研究',
    items_other: '你将阅读约 {{count}} 道题，并回答相关问题。',
    resuming: '每个回答都会即时保存。如果页面关闭，请在此浏览器中重新打开同一链接继续。',
    begin: '开始',
    preview: '这是预览。接受该任务（HIT）后即可开始。',
    'no-id': '此地址缺少你的参与者编号。请从你报名的网站打开本研究。',
    closed: '本研究已不再招募参与者，感谢你的关注。',
    full: '目前名额已满。如有人退出，名额可能空出，你可以稍后再试。',
    barred: '你无法继续参加本研究，请联系研究负责人。',
    submit: '提交任务（HIT）',
    return: '完成并返回 {{site}}',
    returnHint: '请点击按钮，以便记录你已完成。',
  },
});
