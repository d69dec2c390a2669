/** Code that vm.Script runs cannot `import()`, so the command's build swaps this file for the launcher's own. */
export const importModule = (url: string): Promise<{ readonly default?: unknown }> => import(url);
