import type { Connection } from './connection.js';
import type { Property, SelectionEvent, XEvent } from './protocol.js';

const [REPLACE, APPEND] = [0, 2];
/** Under the size of the longest request that every server takes. */
const PIECE_BYTES = 200_000;
const ANSWER_LIMIT_MS = 2000;
/** Asking for these does something, or tells of the owner; none is a form of the content. */
const NOT_CONTENT = [
  'TARGETS',
  'MULTIPLE',
  'TIMESTAMP',
  'SAVE_TARGETS',
  'DELETE',
  'INSERT_SELECTION',
  'INSERT_PROPERTY',
];

/** The content in each of its forms, by the form's atom. */
export type Forms = ReadonlyMap<number, Property>;

/** The CLIPBOARD selection. X keeps no copy of it: its owner answers every paste. */
export class Selection {
  private readonly window: number;
  private offered: Forms | undefined;

  private constructor(
    private readonly x: Connection,
    private readonly atoms: Record<'clipboard' | 'targets' | 'atom' | 'inPieces', number>,
  ) {
    this.window = x.client.AllocID();
    x.client.CreateWindow(this.window, x.root, 0, 0, 1, 1);
    x.client.on('event', (event) => {
      if (event.name === 'SelectionRequest') this.answer(event as SelectionEvent);
    });
  }

  static async open(x: Connection): Promise<Selection> {
    const names = ['CLIPBOARD', 'TARGETS', 'ATOM', 'INCR'];
    const [clipboard, targets, atom, inPieces] = await Promise.all(names.map((name) => x.atom(name)));
    return new Selection(x, { clipboard, targets, atom, inPieces });
  }

  async isOwned(): Promise<boolean> {
    return (await this.owner()) === this.window;
  }

  /** With no forms, leaves the clipboard without an owner. */
  offer(forms: Forms): void {
    this.offered = forms;
    this.x.client.SetSelectionOwner(forms.size > 0 ? this.window : 0, this.atoms.clipboard);
  }

  /** Nothing when the owner does not answer, or has a form that is too large to hand over in one piece. */
  async readAll(): Promise<Forms | undefined> {
    const forms = new Map<number, Property>();
    if ((await this.owner()) === 0) return forms;
    const list = await this.read(this.atoms.targets);
    if (!list) return undefined;
    const skipped = await Promise.all(NOT_CONTENT.map((name) => this.x.atom(name)));
    for (let at = 0; at < list.data.length; at += 4) {
      const target = list.data.readUInt32LE(at);
      const form = skipped.includes(target) ? undefined : await this.read(target);
      if (form?.type === this.atoms.inPieces) return undefined;
      if (form) forms.set(target, form);
    }
    return forms;
  }

  async read(target: number): Promise<Property | undefined> {
    const { client } = this.x;
    const property = await new Promise<number>((resolve) => {
      const finish = (answer: number): void => {
        clearTimeout(timer);
        client.off('event', listen);
        resolve(answer);
      };
      const listen = (event: XEvent): void => {
        const { name, target: answered, property } = event as SelectionEvent;
        if (name === 'SelectionNotify' && answered === target) finish(property);
      };
      const timer = setTimeout(finish, ANSWER_LIMIT_MS, 0);
      client.on('event', listen);
      client.ConvertSelection(this.window, this.atoms.clipboard, target, target);
    });
    if (property === 0) return undefined;
    return this.x.request<Property>((done) => client.GetProperty(0, this.window, property, 0, 0, 2 ** 26, done));
  }

  private owner(): Promise<number> {
    return this.x.request((done) => this.x.client.GetSelectionOwner(this.atoms.clipboard, done));
  }

  private answer({ time, requestor, selection, target, property }: SelectionEvent): void {
    const { client } = this.x;
    const targets = Uint32Array.of(this.atoms.targets, ...(this.offered?.keys() ?? []));
    const list = { type: this.atoms.atom, format: 32, data: Buffer.from(targets.buffer) };
    const form = target === this.atoms.targets ? list : this.offered?.get(target);
    for (let at = 0; form && (at === 0 || at < form.data.length); at += PIECE_BYTES) {
      const piece = form.data.subarray(at, at + PIECE_BYTES);
      client.ChangeProperty(at === 0 ? REPLACE : APPEND, requestor, property, form.type, form.format, piece);
    }
    const notice = { name: 'SelectionNotify', time, requestor, selection, target, property: form ? property : 0 };
    client.SendEvent(requestor, 0, 0, notice);
  }
}
