/** Whether text stops on a word that needs another, as "Fixes the bug in issue" does. */
export function stopsMidPhrase(text: string): boolean {
  return /\b(?:the|a|an|by|of|with|or|and|issue|PR|ticket)$/i.test(text);
}
