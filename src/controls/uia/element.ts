import { CONTROL_TYPES, LEGACY_STATES, PATTERNS, PROPERTIES } from '../../platform/win32/com/abi.js';
import { guid, type ComObject } from '../../platform/win32/com/com.js';
import { takeVariant, type Variant } from '../../platform/win32/com/variant.js';

export type Property = keyof typeof PROPERTIES;
export type ControlType = keyof typeof CONTROL_TYPES;
export type PatternName = keyof typeof PATTERNS;
export type Pattern<Name extends PatternName> = ComObject<`IUIAutomation${Name}Pattern`>;

/** What comes with every element. No value is here, since one request serves password fields and others alike. */
export const CACHED = [
  ...(['RuntimeId', 'NativeWindowHandle', 'ControlType', 'Name', 'AutomationId', 'BoundingRectangle'] as const),
  ...(['IsEnabled', 'HasKeyboardFocus', 'IsOffscreen', 'IsPassword', 'WindowIsModal'] as const),
  ...(['IsInvokePatternAvailable', 'IsScrollItemPatternAvailable', 'IsGridItemPatternAvailable'] as const),
  ...(['IsTogglePatternAvailable', 'ToggleToggleState', 'IsValuePatternAvailable', 'ValueIsReadOnly'] as const),
  ...(['IsSelectionItemPatternAvailable', 'SelectionItemIsSelected', 'IsRangeValuePatternAvailable'] as const),
  ...(['IsExpandCollapsePatternAvailable', 'ExpandCollapseExpandCollapseState'] as const),
  ...(['LegacyIAccessibleRole', 'LegacyIAccessibleState', 'LegacyIAccessibleDefaultAction'] as const),
];

const TYPE_NAMES = new Map(Object.entries(CONTROL_TYPES).map(([name, id]) => [id as number, name as ControlType]));

/** An element, with the properties that were cached when it was fetched. */
export class Element {
  private readonly known = new Map<Property, Variant>();

  constructor(
    readonly com: ComObject<'IUIAutomationElement'>,
    readonly mostCharacters: number,
  ) {}

  get type(): ControlType | undefined {
    return TYPE_NAMES.get(this.number('ControlType'));
  }

  /** Empty where the program gives none. */
  get runtimeId(): string {
    return this.numbers('RuntimeId').join('.');
  }

  /** 0 unless the element is a window of its own. */
  get window(): number {
    return this.number('NativeWindowHandle');
  }

  get isPassword(): boolean {
    return this.is('IsPassword') || this.hasLegacyState('PROTECTED');
  }

  is(property: Property): boolean {
    return this.cached(property) === true;
  }

  number(property: Property): number {
    const value = this.cached(property);
    return typeof value === 'number' ? value : 0;
  }

  numbers(property: Property): readonly number[] {
    const value = this.cached(property);
    return typeof value === 'object' ? value : [];
  }

  text(property: Property): string {
    const value = this.cached(property);
    return typeof value === 'string' ? value : '';
  }

  hasLegacyState(state: keyof typeof LEGACY_STATES): boolean {
    return (this.number('LegacyIAccessibleState') & LEGACY_STATES[state]) !== 0;
  }

  /** Asks the program. */
  current(property: Property): Variant {
    return this.property('GetCurrentPropertyValue', property);
  }

  /** Asks the program. */
  pattern<Name extends PatternName>(name: Name): Pattern<Name> | undefined {
    const iid = guid(`IID_IUIAutomation${name}Pattern`);
    return this.com.findAs(`IUIAutomation${name}Pattern`, 'GetCurrentPatternAs', PATTERNS[name], iid);
  }

  *cachedChildren(): Generator<Element> {
    const children = this.com.find('GetCachedChildren');
    if (!children) return;
    for (let index = 0, length = lengthOf(children); index < length; index++) {
      yield new Element(children.get('GetElement', index), this.mostCharacters);
    }
  }

  private cached(property: Property): Variant {
    return this.known.getOrInsertComputed(property, () => this.property('GetCachedPropertyValue', property));
  }

  private property(method: `Get${'Current' | 'Cached'}PropertyValue`, property: Property): Variant {
    return takeVariant((variant) => this.com.call(method, PROPERTIES[property], variant), this.mostCharacters);
  }
}

export const lengthOf = (array: ComObject<'IUIAutomationElementArray'>): number =>
  array.output('get_Length').readInt32LE();
