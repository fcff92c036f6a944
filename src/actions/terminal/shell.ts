/** What `putFile` prints when the file is there already. */
export const FILE_EXISTS = 'exists';

/** What is said to one kind of shell. Every line is printable ASCII. */
export interface Shell {
  /** The last row of a prepared tab's prompt. */
  readonly prompt: string;
  /** Prepares a tab, in memory. It checks its own text first, since only OCR has checked its echo. */
  readonly setup: string;
  /** Runs the encoded command that follows it, in the shell's own scope. */
  readonly run: string;
  /** The variable `_pb` as it is assigned to. It gathers a command that is too long for one line. */
  readonly buffer: string;
  /** A command that writes the file, and prints the SHA-256 of what the file then holds. */
  putFile(path: string, content: string, overwrite: boolean): string;
}

export const base64 = (text: string): string => Buffer.from(text).toString('base64');
