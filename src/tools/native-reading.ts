import type { WindowInfo } from '../capture/desktop.js';
import type { Control, ControlTree } from '../core/control.js';
import { area, centre, containsPoint, type Box } from '../core/geometry.js';
import { controlText, outline } from '../layout/native/outline.js';
import { has, isOverlay, type Native } from '../layout/native/tree.js';
import type { Screen } from '../layout/screen.js';
import { counted } from './reply.js';

export type ControlInfo = Omit<Control, 'key'>;

/** All of its text is untrusted. */
export interface NativeReading extends Omit<ControlTree, 'controls'> {
  readonly title: string;
  /** The name of the dialog that blocks the rest of the window. */
  readonly modal?: string;
  readonly focus?: ControlInfo;
  /** Depth first. */
  readonly controls: readonly ControlInfo[];
  /** The controls and the text between them, in reading order or as a tree. */
  readonly outline: readonly string[];
}

const CAPS = {
  size: 'The window has more controls than are read at once; the rest was read from its pixels.',
  time: 'Time ran out before all controls were read; the rest was read from its pixels.',
  failure: 'The program failed to give some of its controls, which were read from its pixels.',
  silence: 'The program did not answer for its controls, so some or all were read from its pixels.',
};

export function controlInfo({ source, depth, role, name, id, value, box, states, can }: Control): ControlInfo {
  return { source, depth, role, name, id, value, box, states, can };
}

export function nativeReading(
  { title }: WindowInfo,
  screen: Screen,
  native: Native,
  region: Box,
  asTree: boolean,
): NativeReading {
  const all = native.nodes.map(({ control }) => control);
  const focus = all.findLast((control) => has(control, 'focused'));
  return {
    title,
    modal: all.findLast((control) => isOverlay(control) && has(control, 'modal'))?.name,
    focus: focus && controlInfo(focus),
    controls: all
      .filter(({ box }) => area(region) === area(screen) || containsPoint(region, centre(box)))
      .map(controlInfo),
    outline: outline(screen, native, region, asTree),
    offscreen: native.offscreen,
    capped: native.capped,
  };
}

export function nativeLines({ title, modal, focus, outline: lines }: NativeReading): string[] {
  return [
    `title: ${title}`,
    ...(modal === undefined ? [] : [`modal dialog: ${modal}`]),
    ...(focus ? [`focus: ${controlText({ ...focus, states: [] }, false, false)}`] : []),
    ...lines,
  ];
}

export function nativeNotes({ offscreen, capped }: NativeReading): string[] {
  return [
    ...(offscreen > 0
      ? [`${counted(offscreen, 'control')} out of view ${offscreen === 1 ? 'is' : 'are'} not listed.`]
      : []),
    ...(capped ? [CAPS[capped]] : []),
  ];
}
