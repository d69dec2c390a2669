/** The globals that a prose test uses. */
import path from "node:path";
import { pathToFileURL } from "node:url";
import { byteLength, concatenate } from "../evaluate/text.js";
import type { Context } from "../language.js";
import { is, list, native, outside, regex, unknown, type Native, type Value } from "../values.js";
import { absolute, builtInModule, LISTING, namespace, spawner, URL_CLASS } from "./library.js";

const onRecord = (pick: (key: string, value: Value) => Value): Native =>
  native(([fields]) =>
    is(fields, "record")
      ? list([...fields.fields].map(([key, value]) => pick(key, value)))
      : unknown("a computed record", fields),
  );

const same = native(([value]) => value);

function newRegex([source, flags]: readonly Value[]): Value {
  if (is(source, "regex") && !is(flags, "unknown"))
    return regex(source.source, typeof flags === "string" ? flags : source.flags);
  return typeof source === "string" && (flags === undefined || typeof flags === "string")
    ? regex(source, flags)
    : unknown("a computed pattern", source, flags);
}

export function globalOf(name: string, context: Context): Value {
  const folder = path.dirname(context.file);
  switch (name) {
    case "__dirname":
      return folder;
    case "__filename":
      return context.file;
    case "import.meta":
      return namespace(name, {
        url: pathToFileURL(context.file).href,
        dir: folder,
        dirname: folder,
        filename: context.file,
        path: context.file,
      });
    case "process":
      return builtInModule(name, context);
    case "URL":
      return URL_CLASS;
    case "RegExp":
      return native(newRegex);
    case "String":
      return native((args) => concatenate(args));
    case "Boolean":
      return native(([value]) => context.truth(value));
    case "Set":
      return native(([items = list([])]) =>
        is(items, "list") ? list([...new Set(items.items)]) : unknown("a set", items),
      );
    case "Array":
      return namespace(name, {
        from: native(([items, map]) =>
          map === undefined && is(items, "list", "matches")
            ? items
            : context.opaque("`Array.from`", [items, map]),
        ),
      });
    case "Object":
      return namespace(name, {
        keys: onRecord((key) => key),
        values: onRecord((_, value) => value),
        entries: onRecord((key, value) => list([key, value])),
        freeze: same,
      });
    case "Promise":
      return namespace(name, { all: same, resolve: same });
    case "Buffer":
      return namespace(name, { byteLength: native(([value]) => byteLength(value)) });
    case "JSON":
      return namespace(name, {
        parse: outside("parsed JSON"),
        stringify: native((args) => unknown("`JSON.stringify`", ...args)),
      });
    case "console":
      return { kind: "native", member: () => native(() => undefined) };
    case "Bun":
      return namespace(name, {
        Glob: LISTING,
        spawn: spawner(context),
        spawnSync: spawner(context),
        file: native(([file]) =>
          namespace("Bun.file", {
            text: native(() => context.read(absolute(file, context))),
            json: native(() =>
              context.call(outside("parsed JSON"), [context.read(absolute(file, context))]),
            ),
          }),
        ),
      });
    default:
      return unknown(`\`${name}\``);
  }
}
