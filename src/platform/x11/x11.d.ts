/** The part of the `x11` package that this project uses; the package ships no types. */
declare module 'x11' {
  const x11: {
    /** The description of a character's symbol starts with that character in brackets. */
    readonly keySyms: Record<string, { readonly code: number; readonly description?: string | null }>;
    createClient(
      options: { display: string; shm: false },
      connected: (error: Error | undefined, setup: import('./protocol.js').Setup) => void,
    ): import('./protocol.js').Client;
  };
  export default x11;
}
