import { stem } from "./terms.ts";

/** Words that people use for one another when they describe software work. */
const GROUPS = `
login signin logon auth authentication authenticate sso | logout signout | signup register registration enrol onboarding
password passphrase credential | permission access privilege role scope rbac | secret token key credential
certificate cert tls ssl https | mfa 2fa totp otp factor | encrypt encryption cipher | vpn wireguard tailscale tunnel
vulnerability cve exploit security | sanitize escape xss injection | spam abuse bot captcha | ban block mute
slow lag laggy sluggish crawl latency speed fast faster quick quicker performance perf bottleneck optimize forever
fps framerate frame stutter jank choppy | crash panic segfault abort exception die kill | timeout deadline expire
hang freeze stuck deadlock stall block | forever infinite endless loop | flaky intermittent random sporadic sometimes
fail break broken error | wrong incorrect mismatch inaccurate differ | leak oom memory ram heap | race concurrent parallel
duplicate twice double repeated dedupe dedup idempotent | missing gap lost lose skip drop miss omit
vanish disappear lost missing gone | blank empty | corrupt garbled mangled damaged torn | truncate cut clip crop overflow
old outdated stale legacy obsolete deprecated previous | late delay later overdue | flicker flash blink | blurry fuzzy
remove delete purge prune clean cleanup erase strip drop rid | upgrade update bump refresh renew | rotate renew expire
migrate migration move port switch convert replace swap | rewrite redo rework refactor overhaul redesign restructure
reject refuse deny bounce decline | retry replay reprocess resend rerun backoff | cancel abort interrupt stop
backup snapshot restore recovery recover | deploy release ship rollout publish | rollback revert undo fallback
start startup launch boot init | shutdown exit quit terminate | restart reboot reload | resume continue
scale autoscale | split shard partition separate chunk | merge combine join consolidate unify | bulk batch mass multiple
import ingest load | export dump | sync synchronize replicate replication mirror | cache memoize | archive retention
generate generator emit produce | build compile bundle | ci pipeline workflow | lint linter eslint
format formatter fmt prettier | parse parser | debug debugger gdb | eval evaluation validation | benchmark bench profile
config configuration setting preference option flag | docs documentation guide manual readme tutorial quickstart
test spec e2e coverage | screenshot snapshot visual | mock stub fake | seed fixture sample example | version versioning
database db sql postgres postgresql mysql sqlite | column field | row record entry | api endpoint route
kubernetes k8s cluster | container docker pod | server host machine node instance vm | disk drive storage volume
repository repo | dependency dep package library lib crate | environment env | production prod live | dns domain
javascript js | typescript ts | gpu cuda vram | cli command terminal | plugin extension addon | folder directory dir
queue backlog | job task worker background | webhook callback | url link | metric telemetry analytics stats statistics
monitor monitoring alert alarm warn warning | log logging audit trace | dashboard report overview summary digest
image photo picture jpg jpeg png | thumbnail preview | video film movie clip | audio sound music | loud loudness volume
screen display monitor | theme dark light | font typeface glyph | modal dialog popup | dropdown select picker menu
shortcut hotkey keybinding keyboard | controller gamepad joystick | tap click press | banner hero | icon logo badge
email mail smtp | sms text | notification notify alert push ping | reminder remind chase nudge | message chat dm
invoice bill billing | payment pay paid charge | refund reimburse | tax vat | money amount currency | subscription plan
customer client user member subscriber | cart basket | purchase checkout order buy | stock inventory | shipping delivery
discount coupon promo voucher | cost price spend cheap cheaper expensive budget | booking appointment reservation
translate translation localization i18n locale language multilingual | accessibility a11y accessible aria wcag
timezone tz dst utc | date time timestamp clock | calendar ical ics | location gps geolocation position
phone mobile device responsive | offline disconnected unreachable | reconnect connect connection | wifi wireless network
upload attach attachment | download fetch pull | search find lookup query | filter facet | suggest autocomplete recommend
sort rank order reorder | paginate pagination paging page | chart graph plot figure | spreadsheet csv excel xlsx
schedule cron nightly recurring periodic | throttle limit quota cap | idle inactive unused dead | battery power drain
big large huge size heavy | shrink compress smaller reduce trim | hot heat overheat thermal temperature
overlap collide collision conflict clash | offset shift misaligned drift align | jump jitter shake wobble oscillate
hide conceal anonymous anonymize redact mask privacy private | verify validate check detect | toggle switch
count counter number total | tag label category | tune calibrate calibration adjust | balance even fair distribute
save persist store remember autosave | edit modify change | show display render view | custom customize configurable
automatic auto automate | cv resume | favorite bookmark star wishlist | review rating feedback | invite invitation`;

let byStem: Map<string, string[]> | undefined;

function index(): Map<string, string[]> {
  const related = new Map<string, string[]>();
  for (const group of GROUPS.trim().split(/ \| |\n/)) {
    const stems = [...new Set(group.split(" ").map(stem))];
    for (const one of stems) related.set(one, [...related.get(one) ?? [], ...stems.filter((other) => other !== one)]);
  }
  return related;
}

/** The stems that may mean the same as this one. */
export function synonymsOf(term: string): readonly string[] {
  return (byStem ??= index()).get(term) ?? [];
}
