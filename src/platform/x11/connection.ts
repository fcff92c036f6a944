import x11 from 'x11';
import type { Callback, Client, Extensions, Setup } from './protocol.js';

const BAD_WINDOW = 3;
const BAD_MATCH = 8;
const BAD_DRAWABLE = 9;

/** The server's answer when a window was destroyed, unmapped or resized between two requests. */
export function isWindowRace(error: unknown): boolean {
  return (
    error instanceof Error && 'error' in error && [BAD_WINDOW, BAD_MATCH, BAD_DRAWABLE].includes(+String(error.error))
  );
}

/** A connection to an X server, with promises. It keeps the process alive only while a reply is due. */
export class Connection {
  readonly root: number;
  private readonly pending = new Set<(error: Error) => void>();

  private constructor(
    readonly client: Client,
    private readonly setup: Setup,
  ) {
    this.root = setup.screen[Number(client.screenNum)].root;
    // The package shares one atom cache among all connections, though each server numbers its atoms differently.
    client.atoms = {};
    client.stream.unref().on('close', () => this.pending.forEach((fail) => fail(connectionLost())));
  }

  static async open(display: string): Promise<Connection> {
    const { client, setup } = await new Promise<{ client: Client; setup: Setup }>((resolve, reject) => {
      const client = x11.createClient({ display, shm: false }, (error, setup) => {
        if (error) reject(error);
        else resolve({ client, setup });
      });
      // Later errors come from requests without a reply; the next request about that window reports them again.
      client.on('error', reject);
    });
    return new Connection(client, setup);
  }

  get isOpen(): boolean {
    return !this.client.stream.destroyed;
  }

  request<T>(send: (done: Callback<T>) => void): Promise<T> {
    return new Promise((resolve, reject) => {
      if (!this.isOpen) throw connectionLost();
      send((error, reply) => {
        this.pending.delete(reject);
        if (this.pending.size === 0) this.client.stream.unref();
        if (error) reject(error);
        else resolve(reply);
        return true;
      });
      this.pending.add(reject);
      this.client.stream.ref();
    });
  }

  extension<Name extends keyof Extensions>(name: Name): Promise<Extensions[Name]> {
    return this.request((done) => this.client.require(name, done));
  }

  atom(name: string): Promise<number> {
    return this.request((done) => this.client.InternAtom(false, name, done));
  }

  /** Empty when the window has no such property. */
  async property(window: number, name: string): Promise<Buffer> {
    const atom = await this.atom(name);
    const reply = await this.request<{ data: Buffer }>((done) =>
      this.client.GetProperty(0, window, atom, 0, 0, 2 ** 16, done),
    );
    return reply.data;
  }

  /** A property that holds windows, atoms or cardinals. */
  async numbers(window: number, name: string): Promise<number[]> {
    const data = await this.property(window, name);
    return Array.from({ length: data.length >> 2 }, (_, index) => data.readUInt32LE(index * 4));
  }

  /** Whether one program's connection made both windows. */
  sameClient(a: number, b: number): boolean {
    return ((a ^ b) & ~this.setup.resource_mask) === 0;
  }

  close(): void {
    this.client.stream.destroy();
  }
}

function connectionLost(): Error {
  return new Error('the connection to the X server was lost');
}
