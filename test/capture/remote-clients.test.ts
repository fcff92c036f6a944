import { expect, test } from 'vitest';
import { identify } from '../../src/capture/remote-clients.js';

test.each([
  ['C:\\Windows\\System32\\MSTSC.EXE', 'TscShellContainerClass', 'Remote Desktop'],
  ['C:\\Apps\\msrdc.exe', 'TscShellContainerClass', 'Windows App'],
  ['C:\\Citrix\\Citrix.DesktopViewer.App.exe', 'WindowsForms10', 'Citrix'],
  ['', 'Transparent Windows Client', 'Citrix'],
  ['/opt/Citrix/ICAClient/wfica', 'Published App', 'Citrix'],
  ['/usr/bin/xfreerdp3', 'custom', 'FreeRDP'],
  ['/usr/bin/bwrap', 'org.remmina.Remmina', 'Remmina'],
  ['/usr/bin/xtigervncviewer', 'TigerVNC Viewer', 'VNC'],
  ['C:\\Windows\\System32\\mstsc.exe', '#32770', undefined],
  ['C:\\Program Files\\WSL\\msrdc.exe', 'RAIL_WINDOW', undefined],
  ['C:\\mstsc.exe\\not-mstsc.exe', 'Notepad', undefined],
  ['', '', undefined],
])('%s with class %s is %s', (executable, className, client) => {
  expect(identify(executable, className).client).toBe(client);
});
