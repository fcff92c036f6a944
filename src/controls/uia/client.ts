import type { ControlTree } from '../../core/control.js';
import { CONSTANTS, PROPERTIES } from '../../platform/win32/com/abi.js';
import { ComError, ComObject, createInstance, References } from '../../platform/win32/com/com.js';
import { withVariant } from '../../platform/win32/com/variant.js';
import type { Limits } from '../source.js';
import { CACHED, Element, type Property } from './element.js';

type Condition = ComObject<'IUIAutomationCondition'>;
type Request = ComObject<'IUIAutomationCacheRequest'>;
export type Children = (parent: Element) => Iterable<Element>;

/** Windows refuses a shorter one. */
const SHORTEST_TIMEOUT_MS = 50;

let instance: { readonly pointer: bigint | undefined } | undefined;

/** Runs `work`, then releases all that it obtained. Nothing where there is no UI Automation. */
export function withClient<T>(limits: Limits, work: (client: Client) => T): T | undefined {
  instance ??= { pointer: createInstance('CLSID_CUIAutomation8', 'IID_IUIAutomation2') };
  if (!instance.pointer) return undefined;
  const references = new References();
  try {
    return work(new Client(new ComObject('IUIAutomation2', instance.pointer, references), limits));
  } finally {
    references.release();
  }
}

export const failedWith = (error: unknown, ...names: (keyof typeof CONSTANTS)[]): boolean =>
  error instanceof ComError && names.some((name) => CONSTANTS[name] === error.code);

/** UI Automation for the length of one read or operation. */
export class Client {
  readonly controlView: Condition;
  /** Caches what describes one element. */
  readonly describing: Request;
  /** What first cost this read a part of its tree. */
  capped: ControlTree['capped'];
  private deadline: number;

  constructor(
    private readonly automation: ComObject<'IUIAutomation2'>,
    readonly limits: Limits,
  ) {
    this.deadline = performance.now() + limits.ms;
    // Otherwise most patterns take the keyboard focus first, and the foreground with it.
    automation.call('put_AutoSetFocus', 0);
    this.controlView = automation.get('get_ControlViewCondition');
    this.describing = this.request(CACHED);
  }

  get msLeft(): number {
    return this.deadline - performance.now();
  }

  /** Gives `work` only a share of the time that is left. */
  within<T>(share: number, work: () => T): T {
    const { deadline } = this;
    this.deadline -= this.msLeft * (1 - share);
    try {
      return work();
    } finally {
      this.deadline = deadline;
    }
  }

  /** Every call that reaches the other program goes through here, so that it ends by the deadline. */
  ask<T>(call: () => T): T {
    if (this.msLeft <= 0) throw new ComError('UI Automation', CONSTANTS.UIA_E_TIMEOUT);
    const timeout = Math.max(Math.ceil(this.msLeft), SHORTEST_TIMEOUT_MS);
    this.automation.call('put_ConnectionTimeout', timeout);
    this.automation.call('put_TransactionTimeout', timeout);
    return call();
  }

  /** Nothing when the program fails `work`, as it does for an element that has just gone. */
  attempt<T>(work: () => T, cappedOtherwise?: 'failure'): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof ComError)) throw error;
      this.capped ??= failedWith(error, 'UIA_E_TIMEOUT') ? 'time' : cappedOtherwise;
      return undefined;
    }
  }

  fetch(call: () => ComObject<'IUIAutomationElement'> | undefined): Element | undefined {
    const found = this.ask(call);
    return found && new Element(found, this.limits.mostCharacters);
  }

  elementOf(window: number): Element | undefined {
    return this.fetch(() => this.automation.find('ElementFromHandleBuildCache', window, this.describing));
  }

  /** Fetches children one call at a time, so that the program does no more work than is used. */
  walker(view = this.controlView, request = this.describing): Children {
    const walker = this.automation.get('CreateTreeWalker', view);
    const step = (method: `Get${'FirstChild' | 'NextSibling'}ElementBuildCache`, from: Element): Element | undefined =>
      this.fetch(() => walker.find(method, from.com, request));
    return function* (parent) {
      let child = step('GetFirstChildElementBuildCache', parent);
      for (; child; child = step('GetNextSiblingElementBuildCache', child)) yield child;
    };
  }

  request(properties: readonly Property[]): Request {
    const request = this.automation.get('CreateCacheRequest');
    for (const property of properties) request.call('AddProperty', PROPERTIES[property]);
    return request;
  }

  where(property: Property, value: boolean | number | readonly number[]): Condition {
    return withVariant(value, (variant) =>
      this.automation.get('CreatePropertyCondition', PROPERTIES[property], variant),
    );
  }

  all(...conditions: Condition[]): Condition {
    return conditions.reduce((a, b) => this.automation.get('CreateAndCondition', a, b));
  }

  any(...conditions: Condition[]): Condition {
    return conditions.reduce((a, b) => this.automation.get('CreateOrCondition', a, b));
  }
}
