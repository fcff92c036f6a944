import { z } from 'zod';

/** One of these lower-case words, typed in any case. */
export function oneOf<const Word extends string>(words: readonly Word[]): z.ZodType<Word, Word> {
  return z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(words as readonly string[]))
    .meta({ enum: [...words] }) as unknown as z.ZodType<Word, Word>;
}
