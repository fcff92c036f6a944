import type { Connection } from '../../platform/x11/connection.js';
import { Selection, type Forms } from '../../platform/x11/selection.js';
import { LOAN_MARK, type Clipboard } from '../device.js';

const TEXT_FORMS = ['UTF8_STRING', 'text/plain;charset=utf-8'];
/** Asks clipboard managers to keep the text out of their history. */
const SECRET_HINT = 'x-kde-passwordManagerHint';

export async function openClipboard(x: Connection): Promise<Clipboard<Forms>> {
  const selection = await Selection.open(x);
  const [loan, hint, ...textForms] = await Promise.all(
    [LOAN_MARK, SECRET_HINT, ...TEXT_FORMS].map((name) => x.atom(name)),
  );
  const form = (type: number, text: string) => [type, { type, format: 8, data: Buffer.from(text) }] as const;
  return {
    needsOwner: true,
    save: () => selection.readAll().then((forms) => (forms?.has(loan) ? undefined : forms)),
    restore: (forms) => selection.offer(forms),
    write: (text, isLoan) =>
      selection.offer(
        new Map([
          ...textForms.map((type) => form(type, text)),
          form(hint, 'secret'),
          ...(isLoan ? [form(loan, '1')] : []),
        ]),
      ),
    text: async () => {
      const answer = await selection.read(textForms[0]);
      return answer?.format === 8 ? answer.data.toString() : '';
    },
    isOurs: () => selection.isOwned(),
  };
}
