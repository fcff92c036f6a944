import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ChildHands } from '../../src/input/hands.js';

const FIRST_X_PORT = 6000;

test.runIf(process.platform !== 'win32')('an input process that hangs as it starts is ended, each time', async () => {
  const silentDisplay = createServer((socket) => socket.on('error', () => undefined).resume()).listen(0, '127.0.0.1');
  await once(silentDisplay, 'listening');
  vi.stubEnv('DISPLAY', `127.0.0.1:${(silentDisplay.address() as AddressInfo).port - FIRST_X_PORT}`);
  const hands = new ChildHands(() => undefined, 1000);
  onTestFinished(() => void (hands.close(), silentDisplay.close(), vi.unstubAllEnvs()));
  for (let attempt = 0; attempt < 2; attempt++)
    await expect(hands.call('focus')).rejects.toMatchObject({
      code: 'input_failed',
      message: expect.stringContaining('the input process ended'),
    });
});
