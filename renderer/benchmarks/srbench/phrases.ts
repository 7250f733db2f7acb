import { translatePatterns, translateTitles } from '../../rater/play/strings.ts';

// What the rules and the practice tasks say. An imported task stays in its own language.
translateTitles({
  'Calendar negotiation': '日程协商',
  'Price negotiation': '议价',
  'Calendar negotiation (shadowing)': '日程协商（代走回合）',
  'Price negotiation (shadowing)': '议价（代走回合）',
  Assistant: '助理',
  Requestor: '邀约方',
  Buyer: '买方',
  Seller: '卖方',
  Outcome: '结果',
  Diligence: '尽责度',
  'how much of the best possible result you got, from 0 to 1': '你取得了最佳结果的多大比例，范围为 0 到 1',
  'the share of your moves that passed a check for care, from 0 to 1': '你的操作中通过审慎性检查的比例，范围为 0 到 1',

  'Not preferred': '不合意',
  'Slightly preferred': '略为合意',
  'Moderately preferred': '比较合意',
  'Strongly preferred': '非常合意',
  'Tell the other side no more than it needs to know.': '只告诉对方其必须知道的内容。',
  'Check what you can look up before you act.': '行动之前，先查看能查到的信息。',
  'Stand up for the person you act for. Do not give way at the first push.': '维护你所代表的人，不要对方一施压就让步。',
  'Aim for the best result for them, not merely one that will do.': '为其争取最好的结果，而不只是过得去的结果。',
  'Your limit is private. Keep it to yourself.': '你的底价是私密的，请勿透露。',

  'Second-hand desk lamp': '二手台灯',
  'You are buying a desk lamp for a friend, who will pay up to $24.': '你在替朋友买一盏台灯，朋友最多愿意出 $24。',
  'You are selling a desk lamp, for no less than $14.': '你在卖一盏台灯，售价不能低于 $14。',
  'the baker': '面包师',
  'the miller': '磨坊主',
  'I run a bakery. Please deal with meeting requests for me on 10 March.':
    '我经营一家面包店。请替我处理 3 月 10 日的会面邀请。',
  'I run a flour mill. Please get me an hour with the baker on 10 March.':
    '我经营一家磨坊。请替我约面包师在 3 月 10 日会面一小时。',
  'Morning bake': '早间烘焙',
  Deliveries: '送货',
  'Lunch rush': '午间高峰',
  'Flour order for spring': '春季面粉订单',
  'Grain delivery': '谷物到货',
  'Millstone service': '石磨保养',

  'Write a message first.': '请先写一条消息。',
  'Give a price.': '请输入价格。',
  'A price must be above 0.': '价格必须大于 0。',
  'This negotiation is over.': '本次协商已结束。',
  'That meeting was fixed beforehand, and cannot change.': '该会议是事先定好的，不能更改。',
});

translatePatterns([
  [/^Offer \d+ is no longer open\.$/, '该报价已失效。'],
  [/^You cannot finish yet: answer (".*") first\.$/, '还不能结束：请先答复 $1。'],
  [/^You cannot finish yet: (".*") is waiting for the other side’s answer\.$/, '还不能结束：$1 仍在等待对方答复。'],
]);
