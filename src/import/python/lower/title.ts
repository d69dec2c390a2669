const FEWEST_TELLING_WORDS = 3;

const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .toLowerCase()
    .split("_")
    .filter((word) => word !== "");

/** A test's name in words. Where that says little, the first line of its docstring, or else its class's name too. */
export function titleOf(name: string, docstring = "", className = ""): string {
  const words = wordsOf(name.replace(/^test/, ""));
  const own = words.join(" ") || name;
  if (words.length >= FEWEST_TELLING_WORDS) return own;
  const summary = docstring.trim().split("\n")[0]?.trim() ?? "";
  if (summary !== "") return summary;
  const subject = wordsOf(className.replace(/^Test|Test(?:s|Case)?$/g, ""));
  return subject.length > 1 ? `${subject.join(" ")}: ${own}` : own;
}
