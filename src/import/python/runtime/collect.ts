/** Finds a module's tests and sets each one up, as unittest and pytest do. */
import { join } from "node:path";
import type { Context } from "../../language.js";
import { is, isCompound, native, record, unknown, type Fields, type Value } from "../../values.js";
import { attribute, instantiate, isClass, isTestCase, lineageOf, methodsOf } from "./classes.js";
import { iterate } from "./collections.js";
import { firstYielded, paramRows } from "./decorators.js";
import { enclosingFolders, type Environment } from "./environment.js";
import { itemsOf } from "./library.js";
import { decorate, marksOf, type Marks, type Table } from "./marks.js";

const MODULE_SETUPS = ["setUpModule", "setup_module", "setup_function"];
const CLASS_SETUPS = ["setUpClass", "setup_class"];
const SETUPS = ["setUp", "asyncSetUp", "setup_method"];
const CLASS_TEARDOWNS = ["tearDownClass", "teardown_class"];
const TEARDOWNS = ["tearDown", "asyncTearDown", "teardown_method"];
/** The fixtures of pytest itself that check nothing. */
const HARMLESS_FIXTURES = ["tmp_path", "tmpdir", "monkeypatch", "capsys", "caplog"];
const MAX_CASES = 2000;

/** The values of one run of a test, by the name of the parameter. */
type Case = ReadonlyMap<string, Value>;

interface Found {
  readonly test: Value;
  readonly type?: Fields;
  readonly fixtures: ReadonlyMap<string, Value>;
  /** Those of the test, its classes and its module. */
  readonly marks: readonly Marks[];
}

function fixturesAmong(members: Iterable<[string, Value]>): [string, Value][] {
  return [...members].flatMap(([name, value]): [string, Value][] => {
    const { fixture } = marksOf(value);
    return fixture ? [[typeof fixture.name === "string" ? fixture.name : name, value]] : [];
  });
}

function sharedFixtures(context: Context): [string, Value][] {
  return enclosingFolders(context)
    .map((folder) => join(folder, "conftest.py"))
    .filter((path) => path !== context.file && context.files.kind(path) === "file")
    .reverse()
    .map((path) => context.load(path))
    .flatMap((module) => (is(module, "record") ? fixturesAmong(module.fields) : []));
}

function parametersOf(code: Value): string[] {
  const slots = is(code, "closure") ? code.code.parameters : [];
  return slots.flatMap(({ target, fallback }) =>
    target.kind === "name" && !fallback ? [target.name] : [],
  );
}

function casesOf({ names, rows }: Table): Case[] {
  const keys =
    typeof names === "string"
      ? (names.match(/[^\s,]+/g) ?? [])
      : (itemsOf(names) ?? []).map(String);
  const isBare = typeof names === "string" && !names.includes(",");
  return (itemsOf(iterate(rows)) ?? [unknown("computed parameters", rows)]).map((row) => {
    const values =
      (isCompound(row) ? paramRows.get(row) : undefined) ?? (isBare ? [row] : itemsOf(row));
    return new Map(
      keys.map((key, i) => [key, values ? values[i] : unknown("computed parameters", row)]),
    );
  });
}

/** The name under which a case holds a fixture's `request.param`. */
const paramName = (fixture: string): string => `request:${fixture}`;

/** The tables of the fixtures with `params` that a function needs. */
function fixtureTables(code: Value, found: Found, seen = new Set<string>()): Table[] {
  return parametersOf(code).flatMap((name) => {
    const fixture = found.fixtures.get(name);
    if (!fixture || seen.has(name)) return [];
    seen.add(name);
    const rows = marksOf(fixture).fixture?.params;
    return [
      ...(rows ? [{ names: paramName(name), rows }] : []),
      ...fixtureTables(fixture, found, seen),
    ];
  });
}

function allCases(found: Found): Case[] {
  const tables = [
    ...found.marks.flatMap((marks) => marks.tables),
    ...fixtureTables(found.test, found),
  ];
  let cases: Case[] = [new Map()];
  for (const table of tables.map(casesOf)) {
    // With no case, the parameters are unknown, and nothing that depends on them is imported.
    if (cases.length * table.length > MAX_CASES) return [new Map()];
    cases = cases.flatMap((left) => table.map((right) => new Map([...left, ...right])));
  }
  return cases;
}

function run(
  { test, type, fixtures, marks }: Found,
  given: Case,
  { context, notes }: Environment,
): Value {
  const values = new Map(given);
  const self = type && instantiate(type);
  const methods = type ? methodsOf(type) : new Map<string, Value>();
  const invoke = (code: Value, request: Value): Value => {
    const isOwn = [...methods.values()].includes(code) || parametersOf(code)[0] === "self";
    const isMethod = isOwn && marksOf(code).binding !== "static";
    const args = parametersOf(code).map((name, i) => {
      if (i === 0 && isMethod) return marksOf(code).binding === "class" ? type : self;
      return name === "request" ? request : provide(name);
    });
    return context.call(code, args);
  };
  const provide = (name: string): Value => {
    if (values.has(name)) return values.get(name);
    // Set first, so that a fixture which needs itself ends.
    values.set(name, unknown(`the fixture ${name}`));
    const fixture = fixtures.get(name);
    if (!fixture && !HARMLESS_FIXTURES.includes(name)) notes.unfollowed(`the fixture \`${name}\``);
    if (!fixture) return values.get(name);
    const param = given.get(paramName(name)) ?? unknown("a parameter");
    const result = invoke(fixture, record({ param, cls: type }));
    values.set(name, marksOf(fixture).isGenerator ? firstYielded(result) : result);
    return values.get(name);
  };
  for (const name of CLASS_SETUPS) if (methods.has(name)) context.call(methods.get(name), [type]);
  for (const [name, fixture] of fixtures) if (marksOf(fixture).fixture?.isAutomatic) provide(name);
  for (const name of marks.flatMap(({ uses = [] }) => uses)) provide(String(name));
  const callEach = (names: readonly string[]): void => {
    for (const name of names)
      if (self && methods.has(name)) context.call(attribute(self, name, context), []);
  };
  callEach(SETUPS);
  const result = invoke(test, unknown("the request"));
  callEach(TEARDOWNS);
  for (const name of CLASS_TEARDOWNS)
    if (methods.has(name)) context.call(methods.get(name), [type]);
  return result;
}

/** `pytestmark`, as the marks that it would put on a function. */
function marksFrom(holder: Fields, context: Context): Marks {
  const written = holder.fields.get("pytestmark");
  const sample = record({});
  for (const mark of written === undefined ? [] : (itemsOf(written) ?? [written]))
    decorate(mark, sample, context);
  return marksOf(sample);
}

/** The tests among the members of a module or a class, and in the classes among them. */
function testsAmong(
  members: [string, Value][],
  outer: Omit<Found, "test">,
  env: Environment,
): Found[] {
  const fixtures = new Map([...outer.fixtures, ...fixturesAmong(members)]);
  return members.flatMap(([name, value]): Found[] => {
    if (/^(?:test|Test)/.test(name) && is(value, "unknown")) env.notes.unfollowed(`\`${name}\``);
    if (name.startsWith("test") && is(value, "closure") && !marksOf(value).fixture)
      return [{ ...outer, test: value, fixtures, marks: [marksOf(value), ...outer.marks] }];
    if (!isClass(value) || !(isTestCase(value) || name.startsWith("Test"))) return [];
    if (value.fields.get("__test__") === false) return [];
    const own = lineageOf(value).flatMap((each) => [marksOf(each), marksFrom(each, env.context)]);
    const inner = { type: value, fixtures, marks: [...own, ...outer.marks] };
    return testsAmong([...methodsOf(value), ...value.fields], inner, env);
  });
}

function testsOf(module: Fields, env: Environment): Found[] {
  const fixtures = new Map(sharedFixtures(env.context));
  const marks = [marksFrom(module, env.context)];
  return testsAmong([...module.fields], { fixtures, marks }, env);
}

/** `declare` takes a title, a function that runs the test, and whether it is skipped. */
export function collect(module: Fields, declare: Value, env: Environment): void {
  const { context } = env;
  for (const name of MODULE_SETUPS)
    if (module.fields.has(name)) context.call(module.fields.get(name), []);
  for (const found of testsOf(module, env)) {
    const { title = "" } = marksOf(found.test);
    const isSkipped = found.marks.some((marks) => marks.mayNotRun);
    for (const each of allCases(found))
      context.call(declare, [title, native(() => run(found, each, env)), isSkipped]);
  }
}
