const FEWEST_TELLING_WORDS = 3;

/** A test's name in words, or the first line of its docstring where the name says little. */
export function titleOf(name: string, docstring = ""): string {
  const words = name
    .replace(/^test/, "")
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .toLowerCase()
    .split("_")
    .filter((word) => word !== "");
  const summary = docstring.trim().split("\n")[0]?.trim() ?? "";
  if (words.length < FEWEST_TELLING_WORDS && summary !== "") return summary;
  return words.join(" ") || name;
}
