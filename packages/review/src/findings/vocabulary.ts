import { words } from "@pi-cli-subagent/system";

/** Words that say nothing of which defect is meant. */
export const FILLER: ReadonlySet<string> = new Set(
  words(`a about above add after again all also always an and another any anyone are as at be because been before being but by
  call called caller calls can cannot case cause causes change code could do does each either else even every fix for
  from function get gets give gives go goes has have here how if in instead into is issue it its just keep keeps let lets
  like line make makes many may means method might missing more most much must need needs never new no not nothing now of
  on once one only or other out over own pass passed passes rather result return returns same set should since so some
  still such take takes than that the their them then there these they this those through to too two under until up use
  used uses using value values via was what when where whether which while who whole will with without would wrong`),
);

/** Kinds of defect, each with the phrases that reviewers use for it. They link wordings that share no word. */
export const KINDS: Readonly<Record<string, RegExp>> = {
  injection:
    /inject|interpolat|concatenat|parameteri[sz]|bound param|placeholder|prepared statement|metacharacter|unescaped|unsaniti[sz]ed|break out of/,
  markup: /\bxss\b|cross-site script|as html|html.?escap|script\b.{0,12}\btag|<script/,
  traversal: /travers|\.\.\/|zip.?slip|(outside|escapes?) (of )?the \w* ?(directory|folder|root)|arbitrary files?/,
  forgery:
    /\bssrf\b|server-side request|internal (host|service|address|network)|private network|metadata (service|endpoint)/,
  authorization: /authori[sz]|\bidor\b|ownership|permission check|access control|privilege|any (caller|user) can/,
  authentication: /authenticat|\bforge|signature.{0,20}(verif|check)|impersonat/,
  redirect: /open redirect|phishing|redirect target/,
  crossSite: /\bcsrf\b|cross-site request|\bcors\b|any origin/,
  exposure: /world.(read|writ)able|open to the|publicly|too (loose|permissive|broad)/,
  disclosure:
    /(secret|token|password|key|credential)s?\b.{0,40}\b(logs?|logged|logging)\b|\blog\w* .{0,40}(secret|token|password|credential)|plain.?text/,
  hardcoded: /hard.?coded|committed to|checked in(to)?\b/,
  timing: /constant.time|timing.?(attack|side|safe)|side.channel/,
  transport: /\btls\b|\bssl\b|certificate|man.in.the.middle|\bmitm\b/,
  weakHash: /weak hash|unsalted|\bsalt\b|bcrypt|argon|scrypt|brute.?forc/,
  randomness: /predictable|guessable|cryptographically|csprng/,
  execution: /deseriali[sz]|(arbitrary|remote) code|code execution|\brce\b/,
  backtracking: /redos|backtrack|exponential time/,
  boundary:
    /off.by.one|one (past|beyond|too (many|few))|past the end|out.of.(bounds|range)|(skip|drop|omit|miss)\w* the (first|last|final)|(first|last|final) \w+ (is|are) (skipped|dropped|omitted|never)/,
  overrun: /buffer over|overrun|writes? past/,
  overflow: /(?<!buffer |stack )overflow|wraps? around|too narrow/,
  truncation: /truncat|lossy/,
  precision: /floating.point|\bfloats?\b|rounding|rounds? (up|down)|precision/,
  zero: /divi\w+ by zero|divisor|zerodivision|denominator/,
  absent: /\b(null|nil|none|undefined)\b(?! behavio)|nullpointer|\bnpe\b|\bunset\b|not defined/,
  empty: /\bempty (array|list|slice|string|input|collection|variable)|\bis empty/,
  dangling: /dangling|use.after.free|lifetime|already freed/,
  race: /\brace\b|parallel requests|between threads|\bracy\b|concurrent(?!ly)|thread.?safe|unsynchroni|mutex|at the same time|simultaneous|toctou|interleav|lost update/,
  deadlock: /deadlock|lock order/,
  transaction: /transaction|not atomic|non.?atomic|mid.write|partial(ly)? (writ|updat|appl)|half.(writ|appl)/,
  unawaited: /(not|never|nothing|missing|without) (be )?(a?wait)|unawaited|floating promise|fire.and.forget/,
  blocking: /\bblock(s|ed|ing)\b|event loop|\bstalls?\b/,
  unreleased:
    /(never|not) (be )?(closed|released|cleared|freed|removed|disposed)|(resource|handle|descriptor|connection|timer|listener|socket|goroutine)s? leak|stays? open|left open|clean.?up|finally\b|\bdefer\b/,
  unbounded:
    /unbounded|without (a )?(bound|limit)|no (size )?limit|evict|memory leak|exhausts? memory|out of memory|into memory|\boom\b/,
  endless: /infinite|forever|endless|never (ends|terminates|exits)|indefinitely/,
  deadline: /(no|without( a)?|missing) (timeout|deadline)/,
  slow: /quadratic|o\(n|n\+1|(query|request|call|round.trip) (per|for each)/,
  swallowed:
    /swallow|(error|exception|failure)s? (is |are )?(silently )?(ignored|discarded|dropped|hidden)|empty catch|\bmasks?\b|ignores? (the )?error|not noticed|unnoticed|(reports?|reported as) success|silent no-op/,
  uncaught: /uncaught|unhandled|not (caught|handled)|no (error )?handling|propagates/,
  duplicate: /idempoten|\btwice\b|duplicate|double.(charg|count|submi)/,
  stale: /\bstale\b|outdated|invalidat/,
  mutation: /mutat|in.place|mutable default|shared (object|state|list|array)|shared between calls/,
  zone: /time.?zone|\butc\b|daylight|\bdst\b|local time/,
  unit: /\bunits?\b|\b(milliseconds|ms|days|minutes)\b.{0,40}\bseconds|\bseconds\b.{0,40}\b(milliseconds|ms|days|minutes)\b/,
  encoding: /encoding|utf-?8|unicode|non-ascii|multi.?byte/,
  ordering: /lexicograph|sorted as|comparator|sort order/,
  letterCase: /case.(in)?sensitiv|(upper|lower).?cas/,
  negative: /negative|below zero|less than zero/,
  inverted: /invert|reversed|backwards\b(?! compat)|opposite|swapped|wrong (order|way)/,
  breaking: /breaking|backwards? compat|signature changed|not updated|existing (callers|clients)/,
  unused: /unused|never (used|read)|no effect|dead code|unreachable/,
  rollback: /roll(ed)?.?back|irreversible/,
  untested: /untested|no tests?\b|test coverage/,
};
