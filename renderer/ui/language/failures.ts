import { type ErrorCode, messageOf, UserError } from '../../../shared/errors.ts';
import { useLanguage } from './strings.ts';

export interface Failure {
  code: ErrorCode;
  message: string;
}

export const failureOf = (error: unknown): Failure => ({
  code: error instanceof UserError ? error.code : 'internal',
  message: messageOf(error),
});

/** The server writes its messages in English, so in Chinese a failure is told by its kind. */
const IN_CHINESE: Record<ErrorCode, string> = {
  'bad-input': '提交的内容未被接受，请检查后重试。',
  'bad-usage': '提交的内容未被接受，请检查后重试。',
  'not-found': '这项内容已不在你的任务中，请刷新页面。',
  conflict: '内容在你阅读期间有了变动，你刚才的操作未保存，请重新查看。',
  forbidden: '此链接无效，或你目前无法继续。请刷新页面，或联系研究负责人。',
  'too-large': '内容过长，请缩短后重试。',
  'too-many': '此刻加入的人太多，请等一分钟后重试。',
  cancelled: '已取消。',
  storage: '无法保存：存储空间可能已满。请联系研究负责人。',
  unreachable: '无法连接到 Juryroom，请确认它仍在运行。',
  internal: '出现了意外错误，请联系研究负责人。',
};

export function useFailureText(): (failure: Failure) => string {
  const language = useLanguage();
  return ({ code, message }) => (language === 'zh' ? IN_CHINESE[code] : message);
}
