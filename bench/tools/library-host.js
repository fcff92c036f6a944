// The built library in a process of its own, so that its memory can be told from the benchmark's.
import { createPanewright } from 'panewright';

const panewright = createPanewright(JSON.parse(process.argv[2]));
process.on('message', async ([tool, args]) => {
  await panewright[tool](args);
  process.send('done');
});
process.on('disconnect', () => panewright.close());
