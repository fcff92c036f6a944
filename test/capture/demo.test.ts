import { expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../src/core/package-file.js';
import { createPanewright } from '../../src/index.js';

test("the demo reads as three panes: neither a table's rule nor a button's border makes a fourth", async () => {
  const panewright = createPanewright({ replay: packageFile('captures/demo') });
  onTestFinished(() => panewright.close());
  const { panes, items } = await panewright.read();
  expect(panes.map(({ box }) => box.x)).toEqual([0, 208, 536]);
  expect(items).toContainEqual({ cells: ['Cable', '12', '8.50'] });
});
