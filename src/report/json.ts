/** JSON leaves C1 controls and direction marks as they are, and a terminal or a CI log would act on them. */
export function toJson(value: unknown): string {
  const escape = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value, null, 2).replace(/[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]|#(?=#(?:vso)?\[[a-z])/g, escape)}\n`;
}
