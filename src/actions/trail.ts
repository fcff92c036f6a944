/** The steps of a session that worked, from which `history` makes an action. */
export class Trail {
  readonly steps: unknown[] = [];
}
