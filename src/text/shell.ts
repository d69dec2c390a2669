/** Commands that skillpin prints for a user to paste. */

const NEEDS_NO_QUOTES = /^[\w@%+:,./-][\w@%+=:,./-]*$/;

/** `word` as one argument of a POSIX shell, whatever it holds. */
export const shellWord = (word: string): string =>
  NEEDS_NO_QUOTES.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** The command that approves what a change did since `ref`. */
export const approveCommand = (ref: string): string =>
  `skillpin accept --base ${shellWord(ref)} --reason "…"`;
