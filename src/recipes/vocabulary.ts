/**
 * Every word that the detector knows, by class. An entry is a regular expression, in lower case, that matches whole words in
 * any letter case. Entries are separated by commas, and a space in one matches a space or a hyphen.
 */
const list = (entries: TemplateStringsArray): readonly string[] =>
  entries.raw[0]!.trim().split(/,\s+/);

export const MECHANISMS = {
  parser: list`
    (?:go)?jq, jaq, yq, xq, tomlq, dasel, xmllint, xmlstarlet, yamllint, jsonlint, json_pp, json_verify, taplo, ajv(?: cli)?, (?:check )?jsonschema,
    pydantic, zod, joi, cue vet, pyyaml, js yaml, toml(?:lib|i)(?:\.loads?)?, json\.tool, convertfrom (?:json|yaml|csv), test json, json_decode,
    (?:json5?|yaml|toml|ast|url|date|csv|semver|shlex|xml|et|elementtree)\.(?:parse|loads?|safe_load|literal_eval|unmarshal|valid|reader|fromstring|canparse),
    safe_load, literal_eval, model_validate(?:_json)?, safeparse, fromisoformat, strptime, urlparse, uuid\.uuid, ipaddress\.\w+, is_valid,
    base64 (?:-d|--decode), (?:ba)?sh -n, git check ref format, git apply --check, iconv, ipcalc, npx semver, openssl (?:x509|req|asn1parse),
    sqlglot, sqlfluff, croniter, uuidparse, promtool check, systemd analyze (?:calendar|verify), new (?:url|regexp|date)(?=\(),
    (?<=[a-z]\.)(?:parse|validate|is_|is(?:json|uuid|email|url|valid)|b64decode|fromhex|ip_(?:address|network))\w*`,
  checksum: list`
    (?:sha\d*|md5|b[23])sum, cksum, openssl (?:dgst|sha\d+|md5), hashlib(?:\.\w+)?, get filehash, git hash object, cmp, diff (?:-q|<)`,
  pattern: list`
    [ef]?grep, rg(?!-), ripgrep, [gm]?awk, sed, expr, wc, tr -c?d, select string, re\.(?:(?:full)?match|search|compile), date -d, test -[nz]`,
  interpreter: list`
    (?:node(?:js)?|bun|deno) (?:--?(?:e|p|eval|print)|eval), python[\d.]* -(?:c|m \w*(?:json|yaml|toml|valid|lint|pars)\w*(?:\.tool)?|(?![\w-])), (?:ruby|perl) -\w*e, php -r, (?:pwsh|powershell) -c(?:ommand)?`,
};

/** Mechanisms that are described in words. They count in prose only. */
export const DESCRIBED_MECHANISMS: Record<keyof typeof MECHANISMS, readonly string[]> = {
  parser: list`
    (?:real|actual|proper|strict|genuine|standard|true|full|external|conforming) (?:\w+ )?(?:parser|validator|decoder), (?:strict|exact|real|actual) (?:json )?parse,
    (?:json|yaml|toml|xml|csv|url|schema|semver) (?:parser|validator|linter|decoder|loader|module|library), (?:through|with|using|into|to|by|via|run) an? (?:parser|validator|linter)`,
  checksum: list`
    checksum(?:s|med|ming)?, sha ?(?:1|256|512), md5, crc ?32, hash (?:verify|check|it|them|the|both|each|what(?:ever)?), (?:re)?(?:compute|calculate|take) (?:its|the|a) (?:hash|digest),
    rehash, byte (?:for|by) byte, byte (?:exact|wise|level) compar\w+`,
  pattern: list`(?:run|execute|apply) (?:a|the|this) regexp?(?= |$), regexp? (?:engine|tool|command), (?:shell|bash) (?:regexp?|pattern|test|case)`,
  interpreter: list`
    one liner(?! (?:note|summary|description|message|comment)), (?:with|using|in|via|through|into|to) (?:python3?|node(?:\.?js)?(?! (?:ids?|names?|labels?|types?))|ruby|perl|powershell), (?:python|node|ruby|perl)(?:['’]s| snippet| call| repl),
    (?:inline|throwaway|quick|short|small|tiny|one off|one line) (?:(?:python|node|shell|bash) (?:script|check|command)?|script|snippet)`,
};

/** Verbs that hand a value to whatever command follows, known or not. */
export const FEEDS = list`pip(?:e|es|ed|ing), feed(?:ing)?, fed, round trip`;
export const RUNS = list`run(?:ning)?, us(?:e|ing), call, pass, hand, put, (?:re)?comput(?:e|ing), (?:re)?calculate, take`;
export const CHECKERS = list`validat(?:e|or), check(?:er)?, verif(?:y|ier), lint(?:er)?`;
/** Commands that ask the world about a value, and so do not judge its text. */
export const LOOKUPS = list`gh, glab, git, curl, wget, kubectl, aws, gcloud, az, npm, docker, psql, ls, find, cat, terraform, command, which`;

/** Commands that act on the world, so that their failure says nothing about a value's text. */
export const MANAGERS = list`cd, mkdir, rm, cp, mv, touch, open, make, pnpm, yarn, pip3?, uv, brew, cargo, pytest, source, export, sleep, kill, ssh, claude, codex`;

/** Who puts a value into the model's context. */
export const PEOPLE = list`callers?, users?, operator, requester, invoker, human, someone, somebody, person, customer, visitor, guest, author, colleague, orchestrator, parent, coordinator, dispatcher, upstream(?= (?:passes|sends|hands)), supervisor, (?:calling|invoking|upstream|previous|other) (?:skill|workflow)`;
export const AGENTS = list`
  sub ?agents?, agents?, workers?, reviewers?, planner, peer(?: model)?, delegate, child, helper, teammate, critic, judge, grader, researcher, scout, verifier,
  specialist, fixer, implementer, writer, drafter, analyst, explorer, extractor, translator, tester, evaluator, summari[sz]er, classifier, sub ?task, task (?:tool|call), (?:second|other) model`;
export const CHANNELS = list`prompt, task description, invocation, conversation, chat, context, slash command, command line, dispatch(?! (?:table|function|map|code|logic)), hand ?off, (?:user|task|incoming|opening|last) (?:message|turn), request(?! (?:body|header))`;
export const DELEGATES = list`spawn, dispatch, launch, wait for, delegate to`;
export const GIVES = list`
  g(?:ives?|ave|iven), pass(?:es|ed)?, suppl(?:y|ies|ied), provide[sd]?, sen(?:ds?|t), hand(?:s|ed)?, paste[sd]?, type[sd]?, enter(?:s|ed)?, return(?:s|ed)?,
  repl(?:ies|ied), answer(?:s|ed), respond(?:s|ed), report(?:s|ed), quote[sd], specifie[sd], submit(?:s|ted), forward(?:s|ed), include[sd], emit(?:s|ted), offer(?:s|ed),
  (?:comes?|came) back, dictate[sd], echo(?:es|ed)?, share[sd], embed(?:s|ded), relay(?:s|ed), drops?, name[sd], list(?:s|ed), wr(?:ites|ote), sa(?:ys|id)(?! (?:they|that|it|so)), produce[sd], propose[sd], state[sd], pick(?:s|ed), chose`;
/** Verbs of giving that suit a person and not a program, so that their subject need not be a known party. */
export const HANDS_OVER = list`
  g(?:ives?|ave|iven), suppl(?:y|ies|ied), provide[sd]?, sen(?:ds?|t), hand(?:s|ed), paste[sd]?, type[sd], enter(?:s|ed), submit(?:s|ted), share[sd], quote[sd], offer(?:s|ed), drops?, keys? in, keyed in,
  repl(?:ies|ied), answer(?:s|ed), passe[sd] in, mention(?:s|ed), specifie[sd], propose[sd], (?:reports?|comes?|came) back`;
/** Whoever owns one of these has put it into the conversation. */
export const UTTERANCES = list`messages?, prompts?, requests?(?! (?:body|header)), answers?, repl(?:y|ies), instructions?`;
/** Plain words that end like the name of a doer ("shopper", "clinician") and name no party. */
export const NOT_PARTIES = list`
  server, parser, compiler, browser, container, cluster, controller, handler, router, driver, runner, linter, formatter, loader, provider, consumer, producer, broker, wrapper, logger, scanner, sensor,
  monitor, editor, folder, header, footer, number, order, parameter, filter, buffer, layer, other, another, after, under, never, either, whether, whatever, error, answer, identifier, counter, marker,
  pointer, cursor, trigger, register, ledger, master, docker, event, content, component, current, recent, different, client, constant, variant, checklist, allowlist, three, worktree, checker, adapter`;
/** Before a noun, each says that it was given to the model. */
export const GIVEN = list`pasted, supplied, provided, passed(?: in)?, given, typed, handed(?: over)?, incoming, requested, submitted, entered, received, inline, forwarded`;

/** Nouns that are in the model's context by their nature. */
export const CONTEXT_NOUNS = list`arguments?, args?, carriers?, envelopes?, repl(?:y|ies), (?:run|resume|lease|approval|confirmation|continuation|hand ?off|resumption) (?:id|token|string|code|cursor)s?, returned messages?`;
/** Nouns that usually are, unless something near says otherwise. */
export const LIKELY_NOUNS = list`payloads?, packets?, overrides?, substring, tokens?, ids?, slugs?, verdicts?, blob, (?:json|yaml) (?:string|literal)`;
/** What a person owns without it being a piece of text to judge. */
export const NOT_VALUES = list`claims?, intent, code, projects?, apps?, work, fix, changes, machine, environment, system, setup, behalf, approval(?! \w+), assumptions?, site`;
export const SCALARS = list`
  ids?, identifiers?, slugs?, names?, numbers?, versions?, uuids?, dates?, timestamps?, tags?, keys?, codes?, urls?, emails?, address(?:es)?, ports?, branch, tokens?, numeric, integer,
  hostname, sha, ref, semver, cron, glob, ticket`;
export const STRUCTURED = list`json, yaml, toml, xml, carriers?, envelopes?, payloads?, packets?, repl(?:y|ies), responses?, answers?, objects?, config`;

/** What a tool reads for itself, with no retyping. */
export const STORED = list`
  (?:lock)?files?, director(?:y|ies), folders?, disk, repo(?:sitory)?, codebase, source tree, logs?, archives?, tarballs?, binar(?:y|ies), artifacts?, download(?:s|ed)?, uploaded,
  attachments?, stdout, (?:command|tool|build|test|cli|script)(?:['’]s)? output, output of, (?:api|http|server|curl|endpoint)(?:['’]s)? (?:response|reply|returns?|output|body|payload), fetched, database,
  (?<!unified )diff(?! -| <), sources, images?, packages?, environment variables?`;
export const LOCATIONS = list`paths?, filenames?`;
export const COPIES = list`writ(?:e|ing), sav(?:e|ing), persist, dump, copy, put, paste, echo, drop, store`;

/** Programs other than the model, and the parts of one that it might write. */
export const SOFTWARE = list`
  servers?, services?, endpoints?, handlers?, middleware, hooks?, ci, cli, sdk, api, apps?, applications?, backend, frontend, gateway, controllers?, routes?, functions?, methods?, class(?:es)?,
  components?, clients?, webhooks?, harness, runtime, runner, framework, driver, daemon, consumers?, programs?, (?:unit|integration) tests?, test suite, lambda, wrapper, loop, platform,
  (?:generated|your|user['’]s) (?:script|code)s?, (?:scripts?|code) (?:that )?you, downstream, github actions?, pipeline(?! (?:fails|exits|succeeds))`;
export const AUTHORING = list`implement, refactor, replace, generate, emit, insert, scaffold, add, recommend, suggest, teach, explain, document, flag (?:any|every|each|skills?), look for, search for, audit, tell the user, show (?:the )?\w+ how, show the user, demonstrate`;

export const CHECKS = list`
  validat(?:e|es|ing|ion), verif(?:y|ying|ication), check(?:s|ed|ing)?, confirm(?:ing)?, ensure, make (?:sure|certain), prov(?:e|en|ed|ing), assert, test(?:ed|ing)?, gate[sd]?, vet(?:ted)?, screen, guard,
  (?:be|is|are|gets?) (?:validated|verified|confirmed), (?:validated|verified|confirmed) (?:with|by|using|via), compar(?:e|ed|ing), lint, establish, authenticate, certify, decides?, judge (?:it|them|the|each|whether), determine (?:whether|if), see (?:whether|if), enforce`;
export const REFUSALS = list`
  reject(?:s|ed|ing|ion)?, refus(?:e|es|ed|ing|al), abort(?:s|ing)?, halt, stop, bail, discard(?:ed)?, decline, deny, bounce, (?:throw|thrown|toss) (?:it )?(?:away|out), weed out, drop (?:it|any|the|those),
  ask (?:\w+ )?(?:\w+ )?(?:again|for (?:a new|another|a corrected)), re ?(?:prompt|ask|dispatch|send|spawn|request), retry, start over, send it back, fail closed, blocked, usage, error out, give up, turn(?:ed)? (?:it )?(?:away|down),
  (?:not|never|don['’]t) (?:proceed|continue|go on), go no further, ends? the (?:run|workflow|task), re ?(?:type|enter|submit|paste),
  accept(?:s|ed|ance|able|ing)?, admit, trust(?:ed)?, (?:proceed|continue) only, only (?:proceed|continue), honou?r`;
export const VALIDITY = list`
  (?:in)?valid(?:ity)?, (?:mal|well |ill )formed(?:ness)?, (?:il)?legal, broken, corrupt(?:ed)?, tampered, truncated, altered, intact, mismatch, unparse?able, parse?able, bad, conforms?, garbage, (?:un)?usable, unsafe, bogus`;
export const OUTCOMES = list`
  fail(?:s|ed|ure)?, succeeds?, (?:must|to) (?:pass|parse|survive|match|load), passes, parses, survives, throws, raises, errors, complains, chokes, traceback, exception, [a-z]{1,30}error, (?:an|any|on|parse|syntax) error, non ?zero, exits? (?:code|status|with|0|zero|clean(?:ly)?),
  only (?:if|when|after|once), unless, no match, (?:not|n['’]t) (?:match|parse)`;
/** Purposes that change or cut a value without judging it. */
export const TRANSFORMS = list`
  extract(?:ing)?, pull, pluck, pick, grab, pretty print, (?:re)?format, build, construct, derive, strip, trim, split, convert, display, render, sort, merge, escape, encode, normali[sz]e, redact,
  cache key, dedup\w*, detect, locate, search, find(?! out), keep only, cut, summari[sz]e, read (?:out|off), record, verbatim, unchanged, forward, preserve`;

export const AVOIDS = list`avoid(?:ing)?, instead of, rather than, in place of, skip, refrain from, resist, stop using, forget, tempt\w+`;
export const DISMISSALS = list`
  unnecessary, pointless, useless, forbidden, prohibited, banned, (?:not|n['’]t|never) (?:needed|required|necessary|allowed|enough|help|work|be used), proves? (?:nothing|little), (?:not|n['’]t|cannot) (?:validate|prove|catch) anything, an anti ?pattern, a mistake, theat(?:er|re), adds nothing`;
export const HISTORY = list`used to, we (?:once|tried|used|had|required), previously, formerly, (?:earlier|older|previous|old) versions?, (?:was|were) (?:removed|dropped|reverted), (?:has|have|had|is|was) already, already been, (?:removed|dropped|replaced|retired) the, no longer`;
export const COUNTEREXAMPLES = list`anti ?patterns?, what not to, don['’]?ts, mistakes?, pitfalls?, bad(?= examples?|:|$), wrong(?=:|$), incorrect(?=:|$), (?:avoid|never|do not|don['’]t)(?: do)?(?: this)?(?=:?$)`;
/** After a tool's name, each makes it a topic and not something to run. */
export const TOPICS = list`filters?, expressions?, programs?, syntax, error, traceback`;
export const AVAILABILITY = list`install(?:ed|ing|ation)?, available, on (?:the |your )?path, command -v, prerequisites?, dependenc(?:y|ies)`;
