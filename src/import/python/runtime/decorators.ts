/** The decorators of Python, its standard library and pytest. */
import type { Context } from "../../language.js";
import { is, native, unknown, type Named, type Native, type Value } from "../../values.js";
import { subscript } from "./collections.js";
import { itemsOf, namespace } from "./library.js";
import { marked, marksOf, type Marks } from "./marks.js";

const marking = (marks: Partial<Marks>): Native => native(([value]) => marked(value, marks));

/** A decorator that is written with or without arguments. */
function optionallyCalled(marks: (named: Named) => Partial<Marks>): Native {
  return native(([first], named) =>
    is(first, "closure", "record") ? marked(first, marks({})) : marking(marks(named)),
  );
}

const skip = optionallyCalled(() => ({ mayNotRun: true }));
const harmless = optionallyCalled(() => ({}));

function skipping(when: boolean, context: Context): Native {
  return native(([first], { condition = first }) =>
    context.truth(condition) === !when ? harmless : skip,
  );
}

const PROPERTY = marking({ binding: "property" });

export const BUILT_IN_DECORATORS: Named = {
  classmethod: marking({ binding: "class" }),
  staticmethod: marking({ binding: "static" }),
  property: PROPERTY,
};

export function unittest(context: Context): Native {
  const patch: Native = { ...harmless, member: () => harmless };
  const constants = {
    TestCase: native(() => unknown("a test case")),
    mock: namespace({}, { patch }, context),
    skip,
    expectedFailure: skip,
    skipIf: skipping(true, context),
    skipUnless: skipping(false, context),
  };
  return namespace({}, constants, context);
}

/** The rows that `pytest.param` made, by the value that stands for each. */
export const paramRows = new WeakMap<object, readonly Value[]>();

export function pytest(context: Context): Native {
  const parametrize = native(
    ([first, second], { argnames = first, argvalues = second, indirect }) =>
      native(([value]) => {
        marksOf(value).tables.push({
          names: argnames,
          rows: indirect ? unknown("an indirect parameter") : argvalues,
        });
        return value;
      }),
  );
  const usefixtures = native((names) =>
    native(([value]) => marked(value, { uses: [...(marksOf(value).uses ?? []), ...names] })),
  );
  const marks = new Map<string, Value>([
    ["usefixtures", usefixtures],
    ["parametrize", parametrize],
    ["skip", skip],
    ["xfail", skip],
    ["skipif", skipping(true, context)],
  ]);
  const param = (args: readonly Value[], named: Named): Value => {
    const row = unknown("a parameter with marks");
    if (named.marks === undefined) paramRows.set(row, args);
    return row;
  };
  const fixture = optionallyCalled(({ name, autouse, params }) => ({
    fixture: { name, params, isAutomatic: autouse === true },
  }));
  const mark: Native = { kind: "native", member: (name) => marks.get(name) ?? harmless };
  return namespace({ param }, { mark, fixture }, context);
}

export const functools = (context: Context): Native =>
  namespace({}, { cache: harmless, lru_cache: harmless, cached_property: PROPERTY }, context);

/** What a generator gives first, which is the value of a fixture or a context manager. */
export const firstYielded = (results: Value): Value =>
  itemsOf(results) ? subscript(results, 0) : results;

export function contextlib(context: Context): Native {
  const contextmanager = ([generator]: readonly Value[]): Value =>
    native((args, named) => firstYielded(context.call(generator, args, named)));
  return namespace({ contextmanager }, {}, context);
}
