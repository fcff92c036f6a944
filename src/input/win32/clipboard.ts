import { setTimeout as sleep } from 'node:timers/promises';
import { RtlMoveMemory } from '../../platform/win32/api.js';
import * as api from '../../platform/win32/input-api.js';
import { LOAN_MARK, type Clipboard } from '../device.js';

type Formats = ReadonlyMap<number, Buffer>;

const CF_UNICODETEXT = 13;
const HWND_MESSAGE = -3;
const GMEM_MOVEABLE = 2;
const MAX_BYTES = 64_000_000;
const [ATTEMPTS, RETRY_MS] = [50, 20];
/** Each, set to 0, keeps the text out of a clipboard history. */
const PRIVACY_FORMATS = [
  'ExcludeClipboardContentFromMonitorProcessing',
  'CanIncludeInClipboardHistory',
  'CanUploadToCloudClipboard',
];

/** Bitmaps, metafiles, palettes and the owner's private formats are handles to other things. Windows remakes a bitmap from its DIB. */
const isPlainMemory = (format: number): boolean =>
  ![2, 3, 9, 14].includes(format) && (format < 0x80 || format >= 0xc000);

export class Win32Clipboard implements Clipboard<Formats> {
  readonly needsOwner = false;
  private ourTurn = -1;

  save(): Promise<Formats | undefined> {
    return opened(() => {
      const formats = new Map<number, Buffer>();
      let bytes = 0;
      for (let format = api.EnumClipboardFormats(0); format !== 0; format = api.EnumClipboardFormats(format)) {
        const data = isPlainMemory(format) ? read(format) : undefined;
        if (data) formats.set(format, data);
        if ((bytes += data?.length ?? 0) > MAX_BYTES) return undefined;
      }
      if (formats.has(api.RegisterClipboardFormatW(LOAN_MARK))) return undefined;
      return formats.size === 0 && api.EnumClipboardFormats(0) !== 0 ? undefined : formats;
    });
  }

  async restore(formats: Formats): Promise<void> {
    await opened(() => {
      api.EmptyClipboard();
      for (const [format, data] of formats) {
        const memory = api.GlobalAlloc(GMEM_MOVEABLE, data.length);
        RtlMoveMemory(BigInt(api.GlobalLock(memory)), data, data.length);
        api.GlobalUnlock(memory);
        // The memory is the system's only once that has taken it.
        if (api.SetClipboardData(format, memory)) continue;
        api.GlobalFree(memory);
        if (format === CF_UNICODETEXT) throw new Error('Windows refused the text for the clipboard');
      }
    });
    this.ourTurn = api.GetClipboardSequenceNumber();
  }

  write(text: string, isLoan: boolean): Promise<void> {
    const privacy = [...PRIVACY_FORMATS, ...(isLoan ? [LOAN_MARK] : [])].map(
      (name) => [api.RegisterClipboardFormatW(name), Buffer.alloc(4)] as const,
    );
    const units = Buffer.from(`${text.replace(/\r?\n/g, '\r\n')}\0`, 'utf16le');
    return this.restore(new Map([[CF_UNICODETEXT, units], ...privacy]));
  }

  text(): Promise<string> {
    return opened(() => read(CF_UNICODETEXT)?.toString('utf16le').split('\0', 1)[0].replaceAll('\r\n', '\n') ?? '');
  }

  isOurs(): boolean {
    return api.GetClipboardSequenceNumber() === this.ourTurn;
  }
}

/** The owner's window lasts only as long as the work: one that stayed would get messages that nobody handles. */
async function opened<T>(work: () => T): Promise<T> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const owner = api.CreateWindowExW(0, 'STATIC', null, 0, 0, 0, 0, 0, HWND_MESSAGE, 0, 0, null);
    const isOpen = api.OpenClipboard(owner);
    try {
      if (isOpen) return work();
    } finally {
      if (isOpen) api.CloseClipboard();
      api.DestroyWindow(owner);
    }
    await sleep(RETRY_MS);
  }
  throw new Error('another program keeps the clipboard open');
}

function read(format: number): Buffer | undefined {
  const memory = api.GetClipboardData(format);
  const address = memory && api.GlobalLock(memory);
  if (!address) return undefined;
  const data = Buffer.alloc(api.GlobalSize(memory));
  RtlMoveMemory(data, BigInt(address), data.length);
  api.GlobalUnlock(memory);
  return data;
}
