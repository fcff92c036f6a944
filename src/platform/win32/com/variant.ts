import koffi from 'koffi';
import { CONSTANTS, LAYOUTS } from './abi.js';

export type Variant = boolean | number | string | readonly number[] | undefined;

const { VT_I4, VT_R8, VT_BSTR, VT_BOOL, VT_ARRAY, VARIANT_TRUE } = CONSTANTS;
const { VARIANT, SAFEARRAY } = LAYOUTS;

const oleaut32 = koffi.load('oleaut32.dll');
const SysAllocStringLen: (text: Buffer, length: number) => bigint = oleaut32.func(
  'void *SysAllocStringLen(void *, uint)',
);
const SysStringLen: (bstr: bigint) => number = oleaut32.func('uint SysStringLen(void *)');
const SysFreeString: (bstr: bigint) => void = oleaut32.func('void SysFreeString(void *)');
const SafeArrayCreateVector: (type: number, first: 0, length: number) => bigint = oleaut32.func(
  'void *SafeArrayCreateVector(uint16, long, uint)',
);
const VariantClear: (variant: Buffer) => number = oleaut32.func('long VariantClear(void *)');

/** The value of the VARIANT that `fill` writes, which is then freed. Text is cut to `mostCharacters`. */
export function takeVariant(fill: (variant: Buffer) => void, mostCharacters: number): Variant {
  return lendVariant((variant) => {
    fill(variant);
    return valueOf(variant, mostCharacters);
  });
}

/** Lends `use` a VARIANT that holds `value`. Numbers go as 32-bit integers. */
export function withVariant<T>(value: boolean | number | readonly number[], use: (variant: Buffer) => T): T {
  return lendVariant((variant) => {
    if (typeof value === 'object') {
      const array = SafeArrayCreateVector(VT_I4, 0, value.length);
      koffi.encode(dataOf(array), 'int32', value, value.length);
      variant.writeUInt16LE(VT_ARRAY | VT_I4, VARIANT.vt);
      variant.writeBigUInt64LE(array, VARIANT.llVal);
    } else {
      variant.writeUInt16LE(typeof value === 'number' ? VT_I4 : VT_BOOL, VARIANT.vt);
      variant.writeInt32LE(value === true ? VARIANT_TRUE : Number(value), VARIANT.llVal);
    }
    return use(variant);
  });
}

/** The text of a BSTR that is ours, which is then freed. */
export function takeString(bstr: bigint, mostCharacters: number): string {
  try {
    return textOf(bstr, mostCharacters);
  } finally {
    SysFreeString(bstr);
  }
}

/** Lends `use` a BSTR, which also serves as a wide C string. */
export function withString<T>(text: string, use: (bstr: bigint) => T): T {
  const bstr = SysAllocStringLen(Buffer.from(text, 'utf16le'), text.length);
  try {
    return use(bstr);
  } finally {
    SysFreeString(bstr);
  }
}

function lendVariant<T>(use: (variant: Buffer) => T): T {
  const variant = Buffer.allocUnsafe(VARIANT.size).fill(0);
  try {
    return use(variant);
  } finally {
    VariantClear(variant);
  }
}

function valueOf(variant: Buffer, mostCharacters: number): Variant {
  switch (variant.readUInt16LE(VARIANT.vt)) {
    case VT_BOOL:
      return variant.readInt16LE(VARIANT.llVal) !== 0;
    case VT_I4:
      return variant.readInt32LE(VARIANT.llVal);
    case VT_R8:
      return variant.readDoubleLE(VARIANT.llVal);
    case VT_BSTR:
      return textOf(variant.readBigUInt64LE(VARIANT.llVal), mostCharacters);
    case VT_ARRAY | VT_I4:
      return numbersOf(variant.readBigUInt64LE(VARIANT.llVal), 'int32');
    case VT_ARRAY | VT_R8:
      return numbersOf(variant.readBigUInt64LE(VARIANT.llVal), 'double');
    default:
      return undefined;
  }
}

/** A null BSTR is an empty one. A cut leaves no half of a surrogate pair. */
function textOf(bstr: bigint, mostCharacters: number): string {
  const length = Math.min(SysStringLen(bstr), mostCharacters);
  return length ? koffi.decode.string16(bstr, length).replace(/\p{Surrogate}$/u, '') : '';
}

const dataOf = (array: bigint): bigint => koffi.decode(array, SAFEARRAY.pvData, 'void *') as bigint;

function numbersOf(array: bigint, type: 'int32' | 'double'): number[] {
  const length = array ? (koffi.decode(array, SAFEARRAY['rgsabound[0].cElements'], 'uint32') as number) : 0;
  return length ? [...(koffi.decode(dataOf(array), type, length) as Iterable<number>)] : [];
}
