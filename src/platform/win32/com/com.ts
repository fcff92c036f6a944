import koffi from 'koffi';
import { library } from '../api.js';
import { CONSTANTS, GUIDS, LAYOUTS, METHODS, RELEASE_SLOT, type Signature } from './abi.js';

type Methods = typeof METHODS;
export type Interface = keyof Methods;
type Method<I extends Interface> = keyof Methods[I] & string;

/** The interface that a method gives through its last parameter. */
type Given<S> = S extends readonly [...unknown[], `${infer I extends Interface} **`] ? I : never;

type Argument = number | bigint | Buffer | ComObject<Interface>;
type NativeFunction = (...args: unknown[]) => number;

const POINTER_BYTES = 8;

const ole32 = library('ole32.dll');
const CoInitializeEx = ole32<[null, number]>('long CoInitializeEx(void *, uint)');
const CoCreateInstance = ole32<[Buffer, null, number, Buffer, Buffer]>(
  'long CoCreateInstance(void *, void *, uint, void *, void *)',
);

export class ComError extends Error {
  constructor(
    what: string,
    /** The HRESULT, unsigned. */
    readonly code: number,
  ) {
    super(`${what} failed with 0x${code.toString(16)}`);
  }
}

/** Owns every reference that is obtained under it, so that no path can forget one. */
export class References {
  private readonly pointers: bigint[] = [];

  own<I extends Interface>(name: I, pointer: bigint): ComObject<I> {
    this.pointers.push(pointer);
    return new ComObject(name, pointer, this);
  }

  release(): void {
    for (const pointer of this.pointers.splice(0).reverse()) methodOf(pointer, RELEASE)(pointer);
  }
}

export class ComObject<I extends Interface> {
  constructor(
    private readonly name: I,
    readonly pointer: bigint,
    /** Takes the objects that this one gives. */
    private readonly references: References,
  ) {}

  call(method: Method<I>, ...args: Argument[]): void {
    const raw = args.map((argument) => (argument instanceof ComObject ? argument.pointer : argument));
    const result = methodOf(this.pointer, this.signature(method))(this.pointer, ...raw);
    if (result < 0) throw new ComError(`${this.name}::${method}`, result >>> 0);
  }

  /** The bytes that a method writes to its last parameter: a pointer or an integer. */
  output(method: Method<I>, ...args: Argument[]): Buffer {
    const output = Buffer.allocUnsafe(POINTER_BYTES).fill(0);
    this.call(method, ...args, output);
    return output;
  }

  /** The object that a method gives, if it gives one. */
  find<M extends Method<I>>(method: M, ...args: Argument[]): ComObject<Given<Methods[I][M]>> | undefined {
    const name = String(this.signature(method).at(-1)).replace(' **', '') as Given<Methods[I][M]>;
    return this.findAs(name, method, ...args);
  }

  /** For a method whose arguments decide the interface. */
  findAs<As extends Interface>(name: As, method: Method<I>, ...args: Argument[]): ComObject<As> | undefined {
    const pointer = this.output(method, ...args).readBigUInt64LE();
    return pointer ? this.references.own(name, pointer) : undefined;
  }

  get<M extends Method<I>>(method: M, ...args: Argument[]): ComObject<Given<Methods[I][M]>> {
    const object = this.find(method, ...args);
    if (!object) throw new ComError(`${this.name}::${method}`, CONSTANTS.E_POINTER);
    return object;
  }

  private signature(method: Method<I>): Signature {
    return METHODS[this.name][method] as Signature;
  }
}

/** Joins the multithreaded apartment. The object is never released. Nothing when Windows cannot make one. */
export function createInstance(clsid: keyof typeof GUIDS, iid: keyof typeof GUIDS): bigint | undefined {
  CoInitializeEx(null, CONSTANTS.COINIT_MULTITHREADED);
  const output = Buffer.alloc(POINTER_BYTES);
  const result = CoCreateInstance(guid(clsid), null, CONSTANTS.CLSCTX_INPROC_SERVER, guid(iid), output);
  return result < 0 ? undefined : output.readBigUInt64LE();
}

export function guid(name: keyof typeof GUIDS): Buffer {
  const { Data1, Data2, Data3, Data4 } = LAYOUTS.GUID;
  const bytes = Buffer.from(GUIDS[name].replaceAll('-', ''), 'hex');
  bytes.subarray(Data1, Data2).swap32();
  bytes.subarray(Data2, Data3).swap16();
  bytes.subarray(Data3, Data4).swap16();
  return bytes;
}

const RELEASE: Signature = [RELEASE_SLOT];

/** By signature, then by address: a linker may fold methods of different types into one. */
const bound = new Map<Signature, Map<bigint, NativeFunction>>();

function methodOf(object: bigint, signature: Signature): NativeFunction {
  const address = koffi.decode(koffi.decode(object, 'void *'), signature[0] * POINTER_BYTES, 'void *') as bigint;
  const functions = bound.getOrInsertComputed(signature, () => new Map());
  return functions.getOrInsertComputed(address, () => {
    const [, ...parameters] = signature;
    return koffi.decode(address, koffi.proto('long', ['void *', ...parameters.map(passedAs)])) as NativeFunction;
  });
}

/** On 64-bit Windows, a struct as large as a VARIANT is passed by its address. */
function passedAs(type: string): string {
  if (type === 'UIA_HWND') return 'HANDLE';
  return type.endsWith('*') || ['VARIANT', 'BSTR', 'LPCWSTR'].includes(type) ? 'void *' : 'int32';
}
