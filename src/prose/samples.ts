/** Whether a line is about zero-width characters, so that one in it is a sample. */
export const speaksOfZeroWidth = (line: string): boolean => /\bzero[- ]width\b/i.test(line);
