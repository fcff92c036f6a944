import type { Font } from '../../apps/readers/terminal/font.js';
import { SHELL_NAMES, type ShellName } from '../../apps/readers/terminal/prompts.js';
import { PanewrightError } from '../../core/errors.js';
import type { Frame } from '../../core/frame.js';
import { centre, containsPoint, right, type Box, type Point } from '../../core/geometry.js';
import type { Chain } from '../../guard/chain.js';
import type { CommandLine } from '../../guard/command-line.js';
import type { Terms } from '../../guard/judge.js';
import type { View } from '../../layout/view.js';
import { chooseTerminal, notAtPrompt } from './choose.js';
import { Footer, type Status } from './footer.js';
import { setupLine } from './prepare.js';
import type { Shell } from './shell.js';
import { SHELLS } from './shells.js';

/** For the prompt after one of our own lines. */
const ANSWER_MS = 20_000;

const isIdle = ({ input }: Footer): boolean => input !== 'text';
const footersIn = (frame: Frame, textArea: Box): Footer[] =>
  Footer.allIn(frame).filter(({ inputRow }) => containsPoint(textArea, centre(inputRow)));
/** Near the end of the input row, where nothing is drawn. */
const blankSpot = ({ inputRow, font }: Footer): Point => ({
  x: right(inputRow) - 4 * font.cell.width,
  y: centre(inputRow).y,
});

function requireShell(shown: string, given: ShellName | undefined): ShellName {
  const shell = SHELL_NAMES.find((name) => name === shown && name === (given ?? name));
  if (shell) return shell;
  throw new PanewrightError(
    'wrong_app',
    `The terminal runs ${shown}.`,
    `Start ${given ?? 'PowerShell or bash'} in it.`,
  );
}

/** A terminal's tab whose shell prints our prompt. All that is known of it is on the screen. */
export class Tab {
  private readonly box: Box;

  private constructor(
    private readonly chain: Chain,
    private readonly view: View,
    private readonly commandLine: CommandLine,
    private footer: Footer,
  ) {
    this.box = footer.textArea;
  }

  /** Prepares the tab if it has a shell's own prompt. */
  static async open(chain: Chain, view: View, terms: Terms, given: ShellName | undefined): Promise<Tab> {
    const commandLine = chain.commandLine(view, terms);
    const terminal = await chooseTerminal(chain, view);
    if (terminal instanceof Footer) {
      requireShell(terminal.shellName, given);
      return new Tab(chain, view, commandLine, terminal);
    }
    const shown = terminal.shell ?? given;
    if (!shown) throw notAtPrompt();
    if (!(await commandLine.enter(setupLine(terminal, SHELLS[requireShell(shown, given)], view)))) throw echoDiffers();
    const footer = await chain.watchFrames(view, ANSWER_MS, (frame) =>
      footersIn(frame, terminal.textArea).find(isIdle),
    );
    if (footer) return new Tab(chain, view, commandLine, footer);
    throw new PanewrightError(
      'unverified',
      'The line that prepares the tab was entered, but its prompt cannot be read. No command was run.',
      'Read the window. The tab needs 80 columns, a picture that is not scaled, and the keyboard layout of this computer.',
    );
  }

  /** Waits until a prepared tab is at its prompt and none is busy. It sends nothing. */
  static async awaitIdle(chain: Chain, view: View, terms: Terms, limitMs: number): Promise<Tab | undefined> {
    const isDone = await chain.watchFrames(view, limitMs, (frame) => {
      const footers = Footer.allIn(frame);
      const idle = footers.filter(isIdle);
      const isSuperseded = ({ inputRow }: Footer): boolean =>
        idle.some(({ textArea }) => containsPoint(textArea, centre(inputRow)));
      return (
        (idle.length > 0 && (footers.every(isSuperseded) || idle.some(({ input }) => input === 'cursor'))) || undefined
      );
    });
    const terminal = isDone && (await chooseTerminal(chain, view));
    return terminal instanceof Footer ? new Tab(chain, view, chain.commandLine(view, terms), terminal) : undefined;
  }

  get status(): Status {
    return this.footer.status;
  }

  get shell(): Shell {
    return this.footer.shell;
  }

  get font(): Font {
    return this.footer.font;
  }

  get longestLine(): number {
    return this.footer.longestLine;
  }

  /** Counts each Enter that went out, or may have. */
  get entered(): number {
    return this.commandLine.entered;
  }

  /** False if the echo did not match; nothing has run then, and the prompt is empty again. */
  enter(text: string): Promise<boolean> {
    const present = (frame: Frame): Footer | undefined => this.footerIn(frame, (turn) => turn === this.status.turn);
    return this.commandLine.enter({
      text,
      box: this.box,
      seen: this.footer.frame,
      ready: (frame) => {
        const footer = present(frame);
        if (!footer || !isIdle(footer)) throw notAtPrompt();
        return footer.input === 'cursor' ? undefined : blankSpot(footer);
      },
      echoes: (frame) => present(frame)?.echoes(text) ?? false,
      isErased: (frame) => (present(frame)?.input ?? 'text') !== 'text',
    });
  }

  /** Waits for the prompt after the line that was entered last. */
  async awaitPrompt(limitMs: number): Promise<boolean> {
    const next = await this.chain.watchFrames(this.view, limitMs, (frame) =>
      this.footerIn(frame, (turn) => turn > this.status.turn),
    );
    this.footer = next ?? this.footer;
    return next !== undefined;
  }

  /** For a line of our own, which ends at once. False as for `enter`. */
  async say(text: string): Promise<boolean> {
    if (!(await this.enter(text))) return false;
    if (await this.awaitPrompt(ANSWER_MS)) return true;
    throw new PanewrightError('unverified', 'The shell did not answer.', 'Read the window.');
  }

  /** The page over the present prompt. It may arrive after that, or blurred, so it gets `limitMs` to prove exact. */
  async readPage(limitMs: number): Promise<ReturnType<Footer['readPage']>> {
    let page = this.footer.readPage();
    if (page.isProved) return page;
    await this.chain.watchFrames(this.view, limitMs, (frame) => {
      page = this.footerIn(frame, (turn) => turn === this.status.turn)?.readPage() ?? page;
      return page.isProved || undefined;
    });
    return page;
  }

  private footerIn(frame: Frame, isWanted: (turn: number) => boolean): Footer | undefined {
    return footersIn(frame, this.box).findLast(({ shell, status }) => shell === this.shell && isWanted(status.turn));
  }
}

export function echoDiffers(): PanewrightError {
  return new PanewrightError(
    'unverified',
    'The echo did not match, so the line was erased and the command did not run.',
    'Check that both sides have the same keyboard layout, or set a slower pace in the policy.',
  );
}
