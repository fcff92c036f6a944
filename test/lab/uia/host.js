// The built client, served from a child process: UI Automation must not be called from the thread of its window.
import { serve } from '../../../dist/platform/killable.js';

await serve(async () => {
  const { uia } = await import('../../../dist/controls/uia/uia.js');
  const { library } = await import('../../../dist/platform/win32/api.js');
  (await import('../../../dist/platform/win32/monitors.js')).usePhysicalPixels();
  const counts = () => {
    const copy = new Int32Array(4);
    library(`${process.env.PANEWRIGHT_TEST_UIA}\\uia-server.dll`)('int ReadCounts(void *)')(copy);
    const [references, allocations, visits, treeRequests] = copy;
    return { references, allocations, visits, treeRequests };
  };
  const readOften = (times, ...args) => Array.from({ length: times }, () => uia.read(...args).controls.length);
  return { ...uia, counts, readOften };
});
