import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer, type AddressInfo } from 'node:net';
import type { Size } from '../../src/core/geometry.js';
import { openWindow, startDisplay, type Display, type ProgramWindow } from './display.js';
import { until, type Lab } from './lab.js';

/** Left to itself xfreerdp picks AVC444, which leaves ghost text, so a link always names its codec. */
const CODEC_FLAGS = {
  lossless: ['/bpp:32'],
  rfx: ['/rfx', '/bpp:32'],
  avc420: ['/gfx:AVC420'],
};
export type Codec = keyof typeof CODEC_FLAGS;

const HOST = '127.0.0.1';
const TITLE = 'Lab desktop';

export interface RdpLink {
  /** The remote desktop: start programs here. */
  readonly inner: Display;
  /** The local desktop, which holds the client's window: point Panewright here. */
  readonly outer: Display;
  readonly server: ChildProcess;
  /** Shows `inner` pixel for pixel. */
  readonly client: ProgramWindow;
}

/** inner display → FreeRDP's shadow server → xfreerdp on an outer display. */
export async function startRdpLink(
  lab: Lab,
  {
    codec,
    size = { width: 1280, height: 800 },
    vnc = false,
    burstEveryMs,
  }: { codec: Codec; size?: Size; vnc?: boolean; burstEveryMs?: number },
): Promise<RdpLink> {
  const inner = await startDisplay(lab, size);
  const outer = await startDisplay(lab, { width: size.width + 200, height: size.height + 200 }, { vnc });
  const port = await freePort();
  const server = lab.start('freerdp-shadow-cli', [`/bind-address:${HOST}`, `/port:${port}`, '-auth', '/sec:tls'], {
    env: inner.env,
  });
  await until('the RDP server', async () => {
    const socket = connect(port, HOST);
    await once(socket, 'connect');
    return socket.destroy();
  });
  const client = await openWindow(outer, TITLE, 'xfreerdp', [
    ...[
      `/v:${HOST}:${burstEveryMs ? await startBurstingProxy(lab, port, burstEveryMs) : port}`,
      '/u:lab',
      '/p:lab',
      '/cert:ignore',
      '/sec:tls',
    ],
    ...[`/t:${TITLE}`, `/size:${size.width}x${size.height}`, ...CODEC_FLAGS[codec]],
  ]);
  return { inner, outer, server, client };
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, HOST);
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** Holds back what the client sends, and lets it through in bursts. Gives its own port. */
async function startBurstingProxy(lab: Lab, serverPort: number, everyMs: number): Promise<number> {
  const proxy = createServer((client) => {
    const server = connect(serverPort, HOST);
    const timer = setInterval(() => client.readableLength > 0 && server.write(client.read() as Buffer), everyMs);
    for (const socket of [client, server]) socket.setNoDelay().on('error', () => undefined);
    server.pipe(client.on('readable', () => undefined));
    lab.onStop(() => {
      clearInterval(timer);
      return Promise.resolve([client.destroy(), server.destroy()]);
    });
  }).listen(0, HOST);
  lab.onStop(() => Promise.resolve(proxy.close()));
  await once(proxy, 'listening');
  return (proxy.address() as AddressInfo).port;
}
