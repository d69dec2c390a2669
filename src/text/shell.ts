/** Commands that skillpin prints for a user to paste. */

const NEEDS_NO_QUOTES = /^[\w@%+:,./-][\w@%+=:,./-]*$/;

/** `word` as one argument of a POSIX shell, whatever it holds. */
export const shellWord = (word: string): string =>
  NEEDS_NO_QUOTES.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** What a command that lints needs after it, where a project lists plugins. */
export const pluginsFlag = (hasPlugins = false): string => (hasPlugins ? " --allow-plugins" : "");

/** The command that approves what a change did since `ref`. */
export const approveCommand = (ref: string, hasPlugins?: boolean): string =>
  `skillpin accept${pluginsFlag(hasPlugins)} --base ${shellWord(ref)} --reason "…"`;
