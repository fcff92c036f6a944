import type { Tally } from '../../guard/courier.js';
import type { Element } from '../../layout/screen.js';
import type { Sight, View } from '../../layout/view.js';

/** A look at a window, with what its refs stood for then. */
export interface Evidence {
  readonly view: View;
  readonly sight: Sight;
}

/** Keeps what one step saw, whatever its verb: the screen that it aimed at, and the last one after its input. */
export class Witness {
  before: Evidence | undefined;
  after: Sight | undefined;

  watch(view: View, tally: Readonly<Tally>): View {
    const refs = new Map<number, Element | undefined>();
    return {
      ...view,
      lookUp: (ref) => {
        const element = view.lookUp(ref);
        if (tally.layer === undefined) refs.set(ref, element);
        return element;
      },
      read: async (frame, ...rest) => {
        const sight = { frame, screen: await view.read(frame, ...rest) };
        if (tally.layer === undefined) this.before = { view: { ...view, lookUp: (ref) => refs.get(ref) }, sight };
        else this.after = sight;
        return sight.screen;
      },
    };
  }
}
