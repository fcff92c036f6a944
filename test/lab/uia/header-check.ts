import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type * as Abi from '../../../src/platform/win32/com/abi.js';
import type { Lab } from '../lab.js';
import { compile } from './compile.js';

/** Turns the header's GUIDs into constants that the compiler can compare. */
const PRELUDE = `
#include <stddef.h>
#include <windows.h>
#include <oleacc.h>
#undef DEFINE_GUID
#define DEFINE_GUID(name, a, b, c, d, e, f, g, h, i, j, k) enum { name##_0 = (int)a, name##_1 = b << 16 | c, \\
  name##_2 = d << 24 | e << 16 | f << 8 | g, name##_3 = h << 24 | i << 16 | j << 8 | k }
#include <uiautomation.h>
`;

/** What to call each of a table's numbers in C. A table without an entry here fails the check. */
const C_NAMES = {
  PATTERNS: (name) => `UIA_${name}PatternId`,
  PROPERTIES: (name) => `UIA_${name}PropertyId`,
  CONTROL_TYPES: (name) => `UIA_${name}ControlTypeId`,
  LEGACY_STATES: (name) => `STATE_SYSTEM_${name}`,
  CONSTANTS: (name) => name,
};

function claimsOf({ METHODS, RELEASE_SLOT, GUIDS, LAYOUTS, ...numbers }: typeof Abi): string[] {
  const slotIs = (owner, method, slot) => `offsetof(${owner}Vtbl, ${method}) == ${slot} * sizeof(void *)`;
  return [
    ...Object.entries(METHODS).flatMap(([owner, methods]) => [
      slotIs(owner, 'Release', RELEASE_SLOT),
      ...Object.entries(methods).flatMap(([method, [slot, ...parameters]]) => [
        slotIs(owner, method, slot),
        `__builtin_types_compatible_p(typeof(((${owner}Vtbl *)0)->${method}), HRESULT (*)(${[`${owner} *`, ...parameters].join(', ')}))`,
      ]),
    ]),
    ...Object.entries(GUIDS).flatMap(([name, text]) =>
      (text.replaceAll('-', '').match(/.{8}/g) ?? []).map((part, at) => `(unsigned)${name}_${at} == 0x${part}u`),
    ),
    ...Object.entries(LAYOUTS).flatMap(([struct, { size, ...fields }]) => [
      `sizeof(${struct}) == ${size}`,
      ...Object.entries(fields).map(([field, offset]) => `offsetof(${struct}, ${field}) == ${offset}`),
    ]),
    ...Object.entries(numbers).flatMap(([table, values]) =>
      Object.entries(values).map(([name, value]) => `(unsigned)${C_NAMES[table](name)} == (unsigned)${value}`),
    ),
  ];
}

/** Has the compiler hold `abi` against the real headers. Gives the number of claims, or throws the false ones. */
export async function checkAgainstHeaders(lab: Lab, abi: typeof Abi): Promise<number> {
  const claims = claimsOf(abi);
  const file = join(lab.folder('abi'), 'check.c');
  await writeFile(file, PRELUDE + claims.map((claim) => `static_assert(${claim}, "${claim}");`).join('\n'));
  await compile(['-fsyntax-only', '-fno-diagnostics-show-caret', file]);
  return claims.length;
}
