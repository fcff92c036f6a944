import { expect, test } from 'vitest';
import { clientBox } from '../../src/platform/win32/windows.js';
import { openForm, openSession } from './test-form.js';

const [WM_LBUTTONDOWN, WM_MOUSEWHEEL] = [0x201, 0x20a];

test.each([false, true])(
  'clicks land on all four corner pixels, and the wheel turns (background: %s)',
  async (background) => {
    const form = openForm();
    const { width, height } = clientBox(form.window);
    const corners = [
      [0, 0],
      [width - 1, 0],
      [0, height - 1],
      [width - 1, height - 1],
    ];
    await openSession({ background }).act({
      steps: [
        ...corners.map(([x, y]) => ({ click: `${x},${y}`, timeout: 0 })),
        { scroll: 'down', at: '60,400', count: 2 },
      ],
    });
    const logged = (wanted: number) => form.log.filter(([message]) => message === wanted);
    expect(logged(WM_LBUTTONDOWN).map(([, , place]) => [place & 0xffff, place >> 16])).toEqual(corners);
    expect(logged(WM_MOUSEWHEEL).map(([, turn]) => turn >> 16)).toEqual([-120, -120]);
  },
);
