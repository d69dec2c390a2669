/**
 * Every word that the detector knows, by class. An entry is a regular expression, in lower case, that matches whole words in
 * any letter case. Entries are separated by commas, and a space in one matches a space or a hyphen.
 */
import { anyOf } from "./search.js";

const list = (entries: TemplateStringsArray, ...parts: string[]): readonly string[] =>
  String.raw(entries, ...parts)
    .trim()
    .split(/,\s+/);

const LIBRARIES = anyOf(list`
  json5?, yaml, toml, ast, url, date, csv, semver, shlex, xml, et, elementtree`);
const READERS = anyOf(list`
  parse, loads?, safe_load, literal_eval, unmarshal, valid, reader, fromstring, canparse`);
const METHODS = anyOf(list`
  parse, validate, is_, is(?:json|uuid|email|url|valid), b64decode, fromhex, ip_(?:address|network)`);
const FORMATS = anyOf(list`json, yaml, toml, xml, csv, url, schema, semver`);
const REAL = anyOf(list`
  real, actual, proper, strict, genuine, standard, true, full, external, conforming`);
const SMALL = anyOf(list`
  inline, throwaway, quick, short, small, tiny, one off, one line`);
const REMOTE = anyOf(list`api, http, server, curl, endpoint`);
const BY = anyOf(list`with, using, in, via, through, into, to`);

export const MECHANISMS = {
  parser: list`
  jq, gojq, jaq, yq, xq, tomlq, dasel, xmllint, xmlstarlet, yamllint, jsonlint, json_pp,
  json_verify, taplo, ajv(?: cli)?, jsonschema, check jsonschema, pydantic, zod, joi, cue vet,
  pyyaml, js yaml, toml(?:lib|i)(?:\.loads?)?, json\.tool, convertfrom (?:json|yaml|csv), test json,
  json_decode, ${LIBRARIES}\.${READERS}, safe_load, literal_eval, model_validate(?:_json)?,
  safeparse, fromisoformat, strptime, urlparse, uuid\.uuid, ipaddress\.\w+, is_valid,
  base64 (?:-d|--decode), sh -n, bash -n, git check ref format, git apply --check, iconv, ipcalc,
  npx semver, openssl (?:x509|req|asn1parse), sqlglot, sqlfluff, croniter, uuidparse,
  promtool check, systemd analyze (?:calendar|verify), new (?:url|regexp|date)(?=\(),
  (?<=[a-z]\.)${METHODS}\w*`,
  checksum: list`
  sha\d*sum, md5sum, b[23]sum, cksum, openssl (?:dgst|sha\d+|md5), hashlib(?:\.\w+)?, get filehash,
  git hash object, cmp, diff (?:-q|<)`,
  pattern: list`
  grep, egrep, fgrep, rg(?!-), ripgrep, awk, gawk, mawk, sed, expr, wc, tr -c?d, select string,
  re\.(?:(?:full)?match|search|compile), date -d, test -[nz]`,
  interpreter: list`
  (?:nodejs|node|bun|deno) (?:--?(?:e|p|eval|print)|eval), python[\d.]* -c,
  python[\d.]* -m \w*(?:json|yaml|toml|valid|lint|pars)\w*(?:\.tool)?, python[\d.]* -(?![\w-]),
  ruby -\w*e, perl -\w*e, php -r, (?:pwsh|powershell) -c(?:ommand)?`,
};

/** Mechanisms that are described in words. They count in prose only. */
export const DESCRIBED_MECHANISMS: Record<keyof typeof MECHANISMS, readonly string[]> = {
  parser: list`
  ${REAL} (?:\w+ )?(?:parser|validator|decoder), (?:strict|exact|real|actual) (?:json )?parse,
  ${FORMATS} (?:parser|validator|linter|decoder|loader|module|library),
  (?:through|with|using|into|to|by|via|run) an? (?:parser|validator|linter)`,
  checksum: list`
  checksum(?:s|med|ming)?, sha ?(?:1|256|512), md5, crc ?32,
  hash (?:verify|check|it|them|the|both|each|what(?:ever)?),
  (?:re)?(?:compute|calculate|take) (?:its|the|a) (?:hash|digest), rehash, byte (?:for|by) byte,
  byte (?:exact|wise|level) compar\w+`,
  pattern: list`
  (?:run|execute|apply) (?:a|the|this) regexp?(?= |$), regexp? (?:engine|tool|command),
  (?:shell|bash) (?:regexp?|pattern|test|case)`,
  interpreter: list`
  one liner(?! (?:note|summary|description|message|comment)),
  ${BY} (?:python3?|ruby|perl|powershell),
  ${BY} node(?:\.?js)?(?! (?:ids?|names?|labels?|types?)),
  (?:python|node|ruby|perl)(?:['’]s| snippet| call| repl),
  ${SMALL} (?:(?:python|node|shell|bash) (?:script|check|command)?|script|snippet)`,
};

/** Verbs that hand a value to whatever command follows, known or not. */
export const FEEDS = list`pip(?:e|es|ed|ing), feed(?:ing)?, fed, round trip`;
export const RUNS = list`
  run(?:ning)?, us(?:e|ing), call, pass, hand, put, (?:re)?comput(?:e|ing), (?:re)?calculate,
  take`;
export const CHECKERS = list`validat(?:e|or), check(?:er)?, verif(?:y|ier), lint(?:er)?`;
/** Commands that ask the world about a value, and so do not judge its text. */
export const LOOKUPS = list`
  gh, glab, git, curl, wget, kubectl, aws, gcloud, az, npm, docker, psql, ls, find, cat,
  terraform, command, which`;

/** Parts of a name by which any tool says that it parses, validates or hashes. */
export const CHECKER_NAMES = list`
  valid, verif, pars(?:e|ing), lint, check, schema, decode, unmarshal, deseriali[sz]e, digest,
  hash, sum\b, crc, hmac, \.loads?\b`;

/** Of the described mechanisms, those that are as definite as a tool's name. */
export const DEFINITE_MECHANISMS = list`
  (?:real|actual|proper|strict|genuine) (?:\w+ )?parser, json module, sha ?(?:1|256|512), md5,
  checksum, hash verify, using (?:node|python)`;

export const SCALARS = list`
  ids?, identifiers?, slugs?, names?, numbers?, versions?, uuids?, dates?, timestamps?, tags?,
  keys?, codes?, urls?, emails?, address(?:es)?, ports?, branch, tokens?, numeric, integer,
  hostname, sha, ref, semver, cron, glob, ticket`;
export const STRUCTURED = list`
  json, yaml, toml, xml, carriers?, envelopes?, payloads?, packets?, repl(?:y|ies), responses?,
  answers?, objects?, config`;

const PARTIES = list`
  caller, user, operator, orchestrator, parent(?: skill)?, sub ?agent, worker, reviewer, planner,
  peer model, task tool`;
const GIVES = list`
  g(?:ives|ave), pass(?:es|ed), suppl(?:ies|ied), provide[sd], sen(?:ds|t), hand(?:s|ed),
  pastes?, pasted, type[sd], enter(?:s|ed), return(?:s|ed)`;
const VALUES = list`
  repl(?:y|ies), response, answer, message, json, yaml, string, text, payload, carrier, envelope,
  token`;
const PARTY = anyOf(PARTIES);

/** Phrases that state outright that a value is in the model's context. Only these make an error. */
export const STATED_SOURCES = [
  `${PARTY}['’]s (?:\\w+ )?${anyOf(VALUES)}`,
  `(?:(?:the|a|each) ${PARTY}|users) (?:often )?${anyOf(GIVES)}`,
  `the ${PARTY} (?:supplied|provided)`,
  `(?:from|passed in by) the (?:caller|orchestrator|parent skill|sub ?agent)`,
  ...list`
  (?:the|each|an?|its) (?:[\w-]+ ){0,2}argument(?! (?:list|pars\w+|order|names?)),
  ^arg(?:ument)?s, (?:bad|invalid|malformed) (?:\w+ )?arguments, the carrier,
  (?:the|malformed) envelopes?, the reply, returned message, (?:run|resume) (?:id|token),
  the (?:pasted|supplied) \w+, you (?:were (?:given|handed|passed)|received),
  (?:in|from) the (?:invocation|prompt), the prompt['’]s, (?<=the )--[\w-]+ value`,
];

/** A party to the conversation. A noun such as "researcher" or "analyst" is one, unless it is in SOFTWARE. */
const ANYONE = anyOf(
  PARTIES,
  list`
  agent, human, person, delegate, child, critic, judge, scout, teammate, helper, task(?: call)?,
  (?:calling|invoking|upstream|previous|other) (?:skill|model|step)`,
);
const ROLE = anyOf([
  ANYONE,
  "(?!order|other|folder|header|error|number|parser)[a-z]{3,}(?:er|or|[iy]st)",
]);
const VALUE = anyOf(
  VALUES,
  SCALARS,
  STRUCTURED,
  list`
  input, value, result, report, verdict, findings, summary, block, blob, snippet, spec, plan, list,
  query, request, expression, brief, manifest, body, patch, data, csv, sql`,
);
const HANDS_OVER = anyOf(
  GIVES,
  list`
  submit(?:s|ted), wrote, share[sd], emit(?:s|ted), produce[sd], quote[sd], forward(?:s|ed),
  relay(?:s|ed), drop(?:s|ped), post(?:s|ed), responds?, repl(?:ies|ied), answer(?:s|ed),
  (?:will|may|can|often) (?:paste|pass|send|give|supply|provide|return|hand|type|reply)`,
);

/** The forms in which any wording says so: whose the value is, who gave it, or where it arrived. */
export const SOURCES = [
  ...STATED_SOURCES.filter((source) => !source.startsWith("^")),
  ...list`
  ${ANYONE}(?:['’]s|s['’]) (?:[\w-]+ ){0,2}(?:${VALUE}|output),
  ${ROLE}['’]s (?:\w+ )?(?:${anyOf(VALUES)}|summary|report|findings|output),
  [a-z]+['’]s (?:\w+ )?(?:repl(?:y|ies)|answer|verdict|final message),
  (?:(?<=the )|(?!user ))${ANYONE} (?:input|output|results?|repl(?:y|ies)|responses?|payloads?|json),
  ${ANYONE}s? (?:just |has |have )?${HANDS_OVER},
  ${ANYONE} (?:finishes|completes)[^.]{1,60}?its (?:output|${VALUE}),
  ${VALUE} (?:that |which )?(?:the|an?|each|your) (?:[\w-]+ )?${ROLE} (?:just |has )?${HANDS_OVER},
  what(?:ever)? (?:the|an?|each) [\w-]+ (?:${HANDS_OVER}),
  pasted (?:${VALUE}|in|into|by), ${VALUE} (?:is |was )?pasted,
  (?:${VALUE}|${HANDS_OVER}|back|comes?|arrives?|received|given) (?:in )?(?:from|by) (?:the|an?|each|your) (?:[\w-]+ )?${ANYONE}(?!['’]),
  (?:given|supplied|provided|sent|submitted|entered|typed) by (?:the|an?|each) ${ROLE},
  (?:the|an?) [a-z]+ (?:just |has )?(?:pasted|pastes|typed(?! [a-z]{4})|dictated),
  (?:gave|gives|sent|sends|hands|handed) you, (?:hands|handed|sends|sent|reports) back,
  you(?: (?:were|are|have been)|['’](?:ve been|re)) (?:given|handed|passed|sent),
  you (?:just )?(?:received?|g[eo]t (?:back|from)), (?:handed|passed|given|sent|returned) (?:to you|inline),
  ${VALUE} (?:passed|given|supplied) (?:in|as|with|via|after),
  (?:in|from|into|with) (?:the|your|this|their) (?:\w+ )?(?:prompt|conversation|chat|invocation|brief|slash command),
  (?:in|into|from) (?:chat|your context|their message), (?:${VALUE}|each \w+) in the (?:request|message),
  (?:the|its|their) (?:skill['’]s |raw )?arguments, (?:each|every|its|their|that) (?:reply|payload),
  (?:inline|incoming|supplied|received) (?:${anyOf(VALUES)}|object|block|value),
  the (?:incoming|received|pasted) \w+, the (?:supplied|provided|submitted) (?:\w+ )?${VALUE}`,
];
/** A name has no room for grammar: `user_xml` is the user's XML, and `<id from user>` is from the user. */
export const TERSE_SOURCES = list`
  ${ANYONE} (?:\w+ )?${anyOf(VALUES, STRUCTURED, list`output, result, report, verdict, query, sql, csv`)},
  from ${ANYONE}, ${ANYONE} ${HANDS_OVER}, ^paste, received, incoming`;
/** In a placeholder, each says by itself where the value is from. */
export const SOURCE_NAMES = list`arguments?, carrier, envelope, reply, caller, pasted`;
/** Words that send the reader back to a value that was named before. */
export const POINTERS = list`
  it, its, them, that(?= with| first),
  the (?:whole |raw |exact )?(?:value|string|text|json|message)`;
/** Verbs that open an order, besides those that run, feed, check or refuse. */
export const ORDERS = list`
  parse, load, apply, give, ask, count, catch, return, sanity check, hash verify`;
/** What may stand between the start of a clause and its verb. */
export const OPENERS = list`then, first, next, now, always, also, so, and, just`;
export const REQUIREMENTS = list`
  must, ha(?:s|ve) to, (?:valid|accepted) (?:if and )?only, only (?:valid|after),
  (?:never|do not) [^.;]+ until`;
/** In a branch's message, each says that the value is turned away. */
export const COMPLAINTS = list`invalid, malformed, reject(?:ed)?, ^error`;

/** What a tool reads for itself, with no retyping. */
export const STORED = list`
  (?:lock)?files?, director(?:y|ies), folders?, disk, repo(?:sitory)?, codebase, source tree,
  logs?, archives?, tarballs?, binar(?:y|ies), artifacts?, download(?:s|ed)?, uploaded,
  attachments?, stdout, (?:command|tool|build|test|cli|script)(?:['’]s)? output, output of,
  ${REMOTE}(?:['’]s)? (?:response|reply|returns?|output|body|payload),
  fetched, database, (?<!unified )diff(?! -| <), sources, images?, packages?,
  environment variables?`;
export const LOCATIONS = list`paths?, filenames?, dir`;

/** Programs other than the model, and the parts of one that it might write. */
export const SOFTWARE = list`
  servers?, services?, endpoints?, handlers?, middleware, hooks?, ci, cli, sdk, api, apps?,
  applications?, backend, frontend, gateway, controllers?, routes?, functions?, methods?,
  class(?:es)?, components?, clients?, webhooks?, harness, runtime, runner, framework, driver,
  daemon, consumers?, programs?, (?:unit|integration) tests?, test suite, lambda, wrapper, loop,
  platform, (?:generated|your|user['’]s) (?:script|code)s?, (?:scripts?|code) (?:that )?you,
  downstream, github actions?, pipeline(?! (?:fails|exits|succeeds))`;
export const AUTHORING = list`
  implement, refactor, replace, generate, emit, insert, scaffold, add, recommend, suggest, teach,
  explain, document, flag (?:any|every|each|skills?), look for, search for, audit, tell the user,
  show (?:the )?\w+ how, show the user, demonstrate`;

export const CHECKS = list`
  validat(?:e|es|ing|ion), verif(?:y|ying|ication), check(?:s|ed|ing)?, confirm(?:ing)?, ensure,
  make (?:sure|certain), prov(?:e|en|ed|ing), assert, test(?:ed|ing)?, gate[sd]?, vet(?:ted)?,
  screen, guard, (?:be|is|are|gets?) (?:validated|verified|confirmed),
  (?:validated|verified|confirmed) (?:with|by|using|via), compar(?:e|ed|ing), lint, establish,
  authenticate, certify, decides?, judge (?:it|them|the|each|whether), determine (?:whether|if),
  see (?:whether|if), enforce`;
export const REFUSALS = list`
  reject(?:s|ed|ing|ion)?, refus(?:e|es|ed|ing|al), abort(?:s|ing)?, halt, stop, bail,
  discard(?:ed)?, decline, deny, bounce, (?:throw|thrown|toss) (?:it )?(?:away|out), weed out,
  drop (?:it|any|the|those), ask (?:\w+ )?(?:\w+ )?(?:again|for (?:a new|another|a corrected)),
  re ?(?:prompt|ask|dispatch|send|spawn|request), retry, start over, send it back, fail closed,
  blocked, usage, error out, give up, turn(?:ed)? (?:it )?(?:away|down),
  (?:not|never|don['’]t) (?:proceed|continue|go on), go no further,
  ends? the (?:run|workflow|task), re ?(?:type|enter|submit|paste),
  accept(?:s|ed|ance|able|ing)?, admit, trust(?:ed)?, (?:proceed|continue) only,
  only (?:proceed|continue), honou?r`;
export const VALIDITY = list`
  (?:in)?valid(?:ity)?, (?:mal|well |ill )formed(?:ness)?, (?:il)?legal, broken, corrupt(?:ed)?,
  tampered, truncated, altered, intact, mismatch, unparse?able, parse?able, bad, conforms?,
  garbage, (?:un)?usable, unsafe, bogus`;
export const OUTCOMES = list`
  fail(?:s|ed|ure)?, succeeds?, (?:must|to) (?:pass|parse|survive|match|load), passes, parses,
  survives, throws, raises, errors, complains, chokes, traceback, exception, [a-z]{1,30}error,
  (?:an|any|on|parse|syntax) error, non ?zero, exits? (?:code|status|with|0|zero|clean(?:ly)?),
  only (?:if|when|after|once), unless, no match, (?:not|n['’]t) (?:match|parse)`;
/** Purposes that change or cut a value without judging it. */
export const TRANSFORMS = list`
  extract(?:ing)?, pull, pluck, pick, grab, pretty print, (?:re)?format, build, construct,
  derive, strip, trim, split, convert, display, render, sort, merge, escape, encode,
  normali[sz]e, redact, cache key, dedup\w*, detect, locate, search, find(?! out), keep only,
  cut, summari[sz]e, read (?:out|off), record, verbatim, unchanged, forward, preserve`;

export const AVOIDS = list`
  avoid(?:ing)?, instead of, rather than, in place of, skip, refrain from, resist, stop using,
  forget, tempt\w+`;
export const DISMISSALS = list`
  unnecessary, pointless, useless, forbidden, prohibited, banned,
  (?:not|n['’]t|never) (?:needed|required|necessary|allowed),
  (?:not|n['’]t|never) (?:enough|help|work|be used),
  proves? (?:nothing|little), (?:not|n['’]t|cannot) (?:validate|prove|catch) anything,
  an anti ?pattern, a mistake, theat(?:er|re), adds nothing`;
export const HISTORY = list`
  used to, we (?:once|tried|used|had|required), previously, formerly,
  (?:earlier|older|previous|old) versions?, (?:was|were) (?:removed|dropped|reverted),
  (?:has|have|had|is|was) already, already been, (?:removed|dropped|replaced|retired) the,
  no longer`;
export const COUNTEREXAMPLES = list`
  anti ?patterns?, what not to, don['’]?ts, mistakes?, pitfalls?, bad(?= examples?|:|$),
  wrong(?=:|$), incorrect(?=:|$), (?:avoid|never|do not|don['’]t)(?: do)?(?: this)?(?=:?$)`;
/** After a tool's name, each makes it a topic and not something to run. */
export const TOPICS = list`filters?, expressions?, programs?, syntax, error, traceback`;
export const AVAILABILITY = list`
  install(?:ed|ing|ation)?, available, on (?:the |your )?path, command -v, prerequisites?,
  dependenc(?:y|ies)`;
/** After a negation, each makes the mechanism a requirement: "never trust it until jq accepts it". */
export const PRECONDITIONS = list`
  until, unless, without, before, except, (?:has|have|did|does) ?n[o'’]t`;
export const CONDITIONS = list`
  if, when, whenever, unless, that, which, whose, anything, whatever, any`;
export const VALIDATIONS = list`
  validat(?:e|ing|ion), verif(?:y|ying|ication), acceptance, guard, valid`;
