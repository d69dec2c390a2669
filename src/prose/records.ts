/** Names that mark a file or a section as a sample, or as a record of the past. */

/** `examples/a.md` or `references/sample-report.md` */
export const isSamplePath = (path: string): boolean =>
  /(?:^|[/_-])(?:example|sample)s?[/._-]/i.test(path);

/** "Example 2" or "Sample output" */
export const isSampleTitle = (title: string): boolean => /^\W*(?:example|sample)s?\b/i.test(title);

/** "Changelog" or "Version history" */
export const isHistoryTitle = (title: string): boolean =>
  /^\W*(?:change ?log|(?:version|revision|change) history)\W*$/i.test(title);
