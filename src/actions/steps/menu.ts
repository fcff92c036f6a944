import type { Control } from '../../core/control.js';
import { PanewrightError } from '../../core/errors.js';
import { centre, containsPoint } from '../../core/geometry.js';
import { poll } from '../../core/poll.js';
import { ChoiceError } from '../../core/untrusted.js';
import { direct } from '../../guard/operating.js';
import { choiceText, locate, onlyMatch } from '../../layout/locate.js';
import { plainName } from '../../layout/native/search.js';
import { has } from '../../layout/native/tree.js';
import type { Match } from '../../layout/search.js';
import { look, type Sight, type View } from '../../layout/view.js';
import { clickOn, operate } from '../delivery.js';
import { Effect, isNew } from '../effect.js';
import type { Performer, Stage } from '../stage.js';
import { optionNamed } from './choices.js';

const OPENING_MS = 3000;

/** The items of the menu that is open, or else of the menu bar. */
function topItems({ screen }: Sight, name: string): Control[] {
  const menus = (screen.native?.nodes ?? []).filter(
    ({ control }) => control.role === 'menubar' || control.role === 'menu',
  );
  const lists = menus.map(({ children }) => children.map(({ control }) => control));
  return lists.findLast((items) => items.some((item) => plainName(item.name) === plainName(name))) ?? [];
}

async function itemsUnder(stage: Stage, view: View, parent: Control): Promise<readonly Control[]> {
  const ask = async (): Promise<readonly Control[] | undefined> => {
    const { controls } = await view.controls({ kind: 'items', of: parent });
    if (controls.length > 0) return controls;
    // An open menu is often a window of its own, and no child of its item.
    const open = (await look(view)).screen.native?.roots.findLast(({ control }) => control.role === 'menu');
    const items = open?.children.map(({ control }) => control);
    return items?.some(({ key }) => key === parent.key) ? undefined : items;
  };
  const known = (await view.controls({ kind: 'items', of: parent })).controls;
  if (known.length > 0 || !parent.can.includes('expand') || has(parent, 'expanded')) return known;
  await operate(stage, view, parent, 'expand', {});
  return (await poll({ limitMs: OPENING_MS, signal: stage.signal }, ask)) ?? [];
}

async function chooseNative(
  stage: Stage,
  view: View,
  path: readonly string[],
  top: readonly Control[],
  commit?: boolean,
): Promise<void> {
  let items = top;
  for (const [index, name] of path.entries()) {
    const item = optionNamed(name, items, (each) => each.name);
    if (item instanceof ChoiceError) throw item;
    if (index < path.length - 1) {
      items = await itemsUnder(stage, view, item);
      continue;
    }
    const kind = (['invoke', 'toggle', 'select'] as const).find((each) => item.can.includes(each));
    if (!kind && !has(item, 'disabled')) {
      const inside = (await itemsUnder(stage, view, item)).map((each) => each.name);
      throw new ChoiceError('ambiguous', 'That is a menu, and no command.', 'It holds:', inside);
    }
    const command = { ...direct(item, { kind: kind ?? 'invoke' }), under: path.slice(0, -1) };
    await stage.chain.send(view, () => command, { expect: stage.expect, commit, edits: true });
  }
}

/** Each item after the first must be one that the click before it brought up. */
async function chooseDrawn(stage: Stage, view: View, path: readonly string[], commit?: boolean): Promise<void> {
  let before: Sight | undefined;
  for (const name of path) {
    const target = { term: { kind: 'text', text: name.replace(/(\.\.\.|…)$/, '') }, relations: [] } as const;
    const old = before && locate(before.screen, target, view.lookUp).matches;
    const matchesOn = ({ screen }: Sight): Match[] => {
      const matches = locate(screen, target, view.lookUp).matches.filter((match) => !old || isNew(match, old));
      // A menu bar is read as one line, and "Save" is in "Save as" too.
      const top = matches.toSorted((a, b) => a.box.y - b.box.y).slice(0, 1);
      return old
        ? matches.map((match) => ({ ...match, whole: isWholeItem(match, name, screen) })).filter(({ whole }) => whole)
        : top;
    };
    if (old) await stage.chain.watch(view, OPENING_MS, (sight) => matchesOn(sight).length > 0);
    const aim = (sight: Sight): Match => {
      const match = onlyMatch(matchesOn(sight), 'The menu item');
      if (match) return match;
      const near = locate(sight.screen, target, view.lookUp);
      const choices = [...near.matches, ...near.nearMisses].map(choiceText);
      throw new ChoiceError(
        'not_found',
        `Item ${path.indexOf(name) + 1} of the menu path does not show.`,
        'Read the window.',
        choices,
      );
    };
    before = await clickOn(stage, view, aim, { commit });
  }
}

/** Round its name a row of a menu has only an icon or a tick, a shortcut and an arrow. */
function isWholeItem(match: Match, name: string, { elements }: Sight['screen']): boolean {
  const line = elements.find(({ role, box }) => role !== 'box' && containsPoint(box, centre(match.box)));
  const words = (line ?? match).words
    .map(({ text }) => text)
    .filter(
      (text) =>
        match.words.some((word) => word.text === text) || !/^(.|(Ctrl|Alt|Shift|Strg)\+.*|F\d+|Del)$/iu.test(text),
    );
  return plainName(words.join(' ')) === plainName(name);
}

export const menu: Performer<'menu'> = async (step, stage) => {
  const path = step.menu.split(/\s*>\s*/).map((part) => stage.fill(part));
  if (path.includes(''))
    throw new PanewrightError('bad_argument', 'The menu path has an empty part.', 'Give one such as File > Save As.');
  const effect = await Effect.begin(stage);
  const { view } = effect;
  const first = await look(view);
  const top = topItems(first, path[0]);
  await (top.length > 0
    ? chooseNative(stage, view, path, top, step.commit)
    : chooseDrawn(stage, view, path, step.commit));
  await effect.observe(first, step);
  await stage.chain.park(view.window, first.frame);
};
