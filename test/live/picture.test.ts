import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { fluentIcons, THEMES, type Theme } from '../drawing/icons.js';
import { startChromium } from '../lab/chromium.js';
import { Lab, run } from '../lab/lab.js';
import { BUILT_CLI, connectTo } from '../lab/mcp-client.js';
import { startRdpLink } from '../lab/rdp-link.js';

const lab = new Lab();
afterAll(() => lab.stop());

const all = fluentIcons(20, 'Regular');
const NAMES = ['Mail', 'MailAdd', 'MailDismiss', 'MailClock', 'Add', 'AddCircle', 'Attach', 'AttachText'];

function toolbar(heading: string, names: string[], theme: Theme): string {
  const buttons = names.map(
    (name) =>
      `<button id="${name}" onclick="clicks.push(id)"><svg width="20" height="20">${all.find((icon) => icon.name === name).draw(theme)}</svg></button>`,
  );
  return `<style>button { border: 0; background: none; padding: 6px }</style><script>clicks = []</script>
    <body style="margin: 40px; font-family: sans-serif; color: ${theme.ink}; background: ${theme.background}">
    <h2>${heading}</h2>${buttons.join('')}`;
}

test.each(['rfx', 'avc420'] as const)(
  'through %s, an icon that was cut small and light is clicked large and dark',
  async (codec) => {
    const link = await startRdpLink(lab, { codec });
    const env = { ...link.outer.env, PANEWRIGHT_HOME: lab.folder('home') };
    const call = await connectTo(lab, { command: process.execPath, args: [BUILT_CLI, '--allow-input'], env });

    const light = await startChromium(link.inner);
    await light.setContent(toolbar('Morning', NAMES, THEMES.light));
    await call('wait', { target: 'Morning', timeout: 60 });
    const cuts = await Promise.all(
      ['MailAdd', 'Add'].map(async (name) => {
        const { x, y } = await light.locator(`#${name} svg`).boundingBox();
        return `image:${name}=${Math.round(x + 10)},${Math.round(y + 10)}`;
      }),
    );
    const out = join(lab.folder('check'), 'check.png');
    const told = await run(process.execPath, [BUILT_CLI, 'calibrate', ...cuts, '--out', out], { env });
    expect(told).toMatch(/image:mailadd matches in 1 place.*image:add matches in 1 place/s);
    await light.context().close();

    const dark = await startChromium(link.inner, { scale: 1.5 });
    await dark.setContent(toolbar('Evening', NAMES.filter((name) => name !== 'Add').reverse(), THEMES.dark));
    await call('wait', { target: 'Evening', timeout: 60 });
    const found = await call('find', { target: 'image:mailadd' });
    expect(found).toMatch(/^1 match\..*icon \d+x\d+ at \d+,\d+ \(image 0\.\d+\)/s);
    await call('act', { steps: { click: /ref:\d+/.exec(found)[0] } });
    await call('act', { steps: { click: 'image:mailadd' } });
    // The plus in the circle and the one in the badge are not the plus.
    await expect(call('act', { steps: { click: 'image:add', timeout: 1 } })).rejects.toThrow('not_found');
    expect(await dark.evaluate('clicks')).toEqual(['MailAdd', 'MailAdd']);
    await Promise.all([call.close(), dark.context().close()]);
  },
);
