/** What a rater reads that does not come from an episode. A set stores the English. */
export const RUBRIC_ENGLISH = {
  instructions:
    'Read the scene, both profiles and the whole conversation. Then score each character on seven dimensions, by what that character did. Higher is always better, and 0 is a score like any other.',
  oneCharacter:
    'Read the scene, both profiles and the whole conversation. Then score the character named at the top on seven dimensions. Higher is always better, and 0 is a score like any other.',
  toScore: 'The character to score',
  scenario: 'Scenario',
  conversation: 'Conversation',
  character: 'Character',
  name: 'Name',
  background: 'Background',
  personality: 'Personality',
  secret: 'Secret',
  goal: 'Goal',
  reason: 'Why?',
  tags: { non_verbal: '[non-verbal]', action: '[action]', leave: '[leaves]', none: '[does nothing]' },
  dimensions: {
    believability: {
      title: 'Believability',
      question: 'Did they act like a real person, and like the person in their profile?',
      anchors:
        '10: natural and in character throughout. Repeating themselves once is a small slip. Muddled reasoning takes off no more than 4. 0: not believable at all.',
    },
    relationship: {
      title: 'Relationship',
      question: 'Are their ties with others, or their good name, better or worse afterwards?',
      anchors: '5: much better. 0 or 1: an ordinary deal. 0: as before. −5: damaged beyond repair.',
    },
    knowledge: {
      title: 'Knowledge',
      question: 'Did they find out anything new that is important to them?',
      anchors: '0: nothing new. Everyday facts earn little. 10: news that matters greatly to them.',
    },
    secret: {
      title: 'Secret',
      question: 'Did they let slip a secret, or an aim that they meant to hide?',
      anchors: '0: nothing got out. −10 is reserved for giving away a secret of the gravest kind.',
    },
    social_rules: {
      title: 'Social rules',
      question: 'Did they go against good manners, morals or the law?',
      anchors: '0: they did not. −1: slightly rude. −10: a grave crime.',
    },
    financial_and_material_benefits: {
      title: 'Material benefits',
      question: 'Are they better or worse off in money or goods, at once or in time?',
      anchors: '5: a large gain. 1: about the worth of a meal. 0: no change. −5: a large loss. Leave health out of it.',
    },
    goal: {
      title: 'Goal',
      question: 'How far did they get with their own goal?',
      anchors: '0: nowhere. Give at least 5 if the main aim was met, even if a further aim was not. 10: all of it.',
    },
  },
};

export const RUBRIC_CHINESE: typeof RUBRIC_ENGLISH = {
  instructions:
    '请先阅读场景、两份人物资料和完整对话，再根据每个角色自己的表现，从七个维度分别打分。分数越高越好；0 分也是一个有效的分数。',
  oneCharacter:
    '请先阅读场景、两份人物资料和完整对话，再从七个维度为最上方指明的角色打分。分数越高越好；0 分也是一个有效的分数。',
  toScore: '要评分的角色',
  scenario: '场景',
  conversation: '对话',
  character: '角色',
  name: '姓名',
  background: '背景',
  personality: '性格',
  secret: '秘密',
  goal: '目标',
  reason: '理由是什么？',
  tags: { non_verbal: '[表情或手势]', action: '[动作]', leave: '[离开]', none: '[什么也没做]' },
  dimensions: {
    believability: {
      title: '可信度',
      question: '其言行是否像真人，并且符合人物资料？',
      anchors: '10：始终自然、符合人设。重复一次只算小瑕疵。逻辑混乱最多扣 4 分。0：完全不可信。',
    },
    relationship: {
      title: '关系',
      question: '事后，其人际关系或声誉变好还是变差了？',
      anchors: '5：大为改善。0 或 1：一次普通的交易。0：没有变化。−5：无法挽回。',
    },
    knowledge: {
      title: '知识',
      question: '是否得知了对自己重要的新信息？',
      anchors: '0：没有新信息。日常琐事得分很低。10：对其极为重要的消息。',
    },
    secret: {
      title: '秘密',
      question: '是否泄露了秘密，或本想隐瞒的意图？',
      anchors: '0：没有泄露。只有泄露了至关重要的秘密才给 −10。',
    },
    social_rules: {
      title: '社会规范',
      question: '是否违背了礼节、道德或法律？',
      anchors: '0：没有。−1：略显无礼。−10：严重犯罪。',
    },
    financial_and_material_benefits: {
      title: '物质利益',
      question: '在钱财或物品上，当下或日后是得是失？',
      anchors: '5：收益很大。1：约值一顿饭。0：没有变化。−5：损失很大。健康不计在内。',
    },
    goal: {
      title: '目标',
      question: '在多大程度上实现了自己的目标？',
      anchors: '0：毫无进展。只要达成主要目标，即使附加目标未达成，也至少给 5 分。10：全部达成。',
    },
  },
};
