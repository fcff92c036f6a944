import type { Control, ControlTree } from '../../core/control.js';
import { intersection, type Box } from '../../core/geometry.js';
import { Unanswered, Unreachable } from '../../platform/win32/conversation.js';
import { focusedControl, parentOf, rootOf } from '../../platform/win32/foreground.js';
import * as windows from '../../platform/win32/windows.js';
import type { Limits } from '../source.js';
import { kindOf } from './classes.js';
import { Holder } from './holder.js';
import { labelOf } from './labels.js';
import { PANE, type Part } from './part.js';
import type { Peer } from './peer.js';
import { widgetOf } from './widgets.js';

class Full extends Error {}

/** A window, with what shows in it. */
interface Seen extends Part {
  readonly peer: Peer;
  readonly box: Box;
}

/** Gathers the controls of one answer, within its limits. */
export class Listing {
  private readonly controls: Control[] = [];
  private offscreen = 0;

  constructor(
    private readonly top: Peer,
    private readonly limits: Limits,
  ) {}

  ofWindow(): ControlTree {
    return this.gather(() => {
      const { top } = this;
      this.addContents(see(top), 0, top.client);
      const popups = windows
        .popupsOf(top.window)
        .filter((popup) => !windows.isHidden(popup) && !windows.isProtected(popup));
      for (const popup of popups) this.addWindow(see(top.other(popup)), 0, windows.visibleBox(popup));
    });
  }

  ofParts(peer: Peer, parts: () => Iterable<Part>): ControlTree {
    const holder = new Holder(peer.window);
    return this.gather(() => {
      for (const part of parts()) {
        const box = part.box && intersection(part.box, peer.client);
        const offscreen = !box && part.role !== 'menuitem';
        this.add(holder, { ...part, box, states: { ...part.states, offscreen } }, 0);
      }
    });
  }

  private gather(work: () => void): ControlTree {
    let capped: ControlTree['capped'];
    try {
      work();
    } catch (error) {
      if (!(error instanceof Full || error instanceof Unanswered)) throw error;
      capped = error instanceof Full ? 'size' : 'time';
    }
    return { controls: this.controls, offscreen: this.offscreen, ...(capped && { capped }) };
  }

  private addWindow(seen: Seen, depth: number, view: Box): void {
    const box = intersection(seen.box, view);
    if (!box) return;
    const { peer } = seen;
    const start = this.controls.length;
    this.add(new Holder(peer.window), { ...seen, box }, depth);
    try {
      this.addContents(seen, depth + 1, intersection(peer.client, view));
    } catch (error) {
      // A list without all the rows that show would pass for the whole.
      if (!(error instanceof Unreachable)) throw error;
      this.controls.length = start;
      this.add(new Holder(peer.window), { ...PANE, box }, depth);
    }
  }

  private addContents(seen: Seen, depth: number, view: Box | undefined): void {
    if (!view) return;
    this.addParts(new Holder(seen.peer.window), seen, depth, view);
    if (seen.role === 'combobox') return;
    const inner = windows
      .childrenOf(seen.peer.window)
      .filter((child) => windows.isVisible(child) && (seen.role === 'pane' || kindOf(child) !== 'sysheader32'));
    if (inner.length === 0) return;
    const focus = focusedControl(rootOf(seen.peer.window));
    const children: Seen[] = [];
    try {
      for (const child of inner) {
        if (!intersection(windows.windowBox(child), view)) this.offscreen++;
        else if (children.push(see(seen.peer.other(child))) > this.limits.mostControls) break;
      }
    } finally {
      // When the time runs out, those that have answered are still listed.
      children.forEach((child, index) => {
        const name = labelOf(children, index) ?? child.name;
        this.addWindow({ ...child, name, states: { ...child.states, focused: holds(child, focus) } }, depth, view);
      });
    }
  }

  private addParts(holder: Holder, { shown, count }: Part, depth: number, view: Box): void {
    let listed = 0;
    for (const part of shown?.() ?? []) {
      const box = part.box && intersection(part.box, view);
      if (!box && part.role !== 'menubar' && part.role !== 'menuitem') continue;
      this.add(holder, { ...part, box }, depth + (part.level ?? 0));
      this.addParts(holder, part, depth + 1, view);
      if (part.role !== 'header') listed++;
    }
    if (count) this.offscreen += Math.max(0, count - listed);
  }

  private add(holder: Holder, part: Part, depth: number): void {
    if (this.controls.length >= this.limits.mostControls) throw new Full();
    this.controls.push(holder.control(part, depth, this.top.client, this.limits.mostCharacters));
  }
}

function see(peer: Peer): Seen {
  peer.talk.msLeft();
  const place = { peer, box: windows.windowBox(peer.window) };
  try {
    return { ...place, ...widgetOf(peer) };
  } catch (error) {
    if (!(error instanceof Unreachable)) throw error;
    return { ...place, ...PANE };
  }
}

/** A combo box leaves the focus to the edit inside it. */
function holds({ peer, role }: Seen, focus: number): boolean {
  const holders = role === 'combobox' ? [focus, parentOf(focus), parentOf(parentOf(focus))] : [focus];
  return holders.includes(peer.window);
}
