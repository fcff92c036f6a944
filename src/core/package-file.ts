import { fileURLToPath } from 'node:url';

/** The path of a file that the package ships. Right from both `src` and `dist`, so tests can start built workers. */
export function packageFile(relativePath: string): string {
  return fileURLToPath(new URL(`../../${relativePath}`, import.meta.url));
}
