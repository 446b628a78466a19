/** A kind of text that must not reach a forge. Each reads well after "it holds". */
export type LeakKind = "a credential" | "an absolute home path" | "a private host or address";

// Every pattern starts on a fixed word or a boundary and bounds its repeats, so time stays linear in the text.
const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1?\d?\d)`;
const PRIVATE_NETWORKS = String
  .raw`10\.${OCTET}|192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01])|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7])`;

const PATTERNS: Record<LeakKind, RegExp[]> = {
  "a credential": [
    /-----BEGIN [A-Z ]{0,30}PRIVATE KEY/,
    /\b(?:(?:gh[pousr]|npm|hf|[sr]k_live|[sr]k_test)_|sk-)[A-Za-z\d]{20}/,
    /\b(?:github_pat_|glpat-|xox[abeprs]-|tskey-|pypi-AgE|sk-ant-|sk-proj-|AIza)[\w-]{16}|\bA[KS]IA[A-Z\d]{16}\b/,
    /(?<![\w-])eyJ[\w-]{8,2000}\.eyJ[\w-]{8}/,
    /hooks\.slack\.com\/services\/\w|discord\.com\/api\/webhooks\/\d/,
    // A password in a URL, unless it is a variable or a placeholder.
    /:\/\/[^\s/:@]{0,100}:(?![$<{*])[^\s/@]{1,200}@/,
    /\bBearer\s{1,5}(?=[\w.~+/-]{0,60}\d)[\w.~+/-]{12}|\bAuthorization:\s{0,5}(?:Bearer|Basic|token)\s{1,5}[\w.~+/=-]{12}/i,
    // Prose has "token: expired" and code has `token = getToken()`, so a value needs a digit or a shouted name.
    /(?:token|secret|passw(?:or)?d|(?:api|access|secret|private)[_-]?key)["']?[ \t]{0,5}[:=][ \t]{0,5}["']?(?![$<{*])(?=[^\s"'()]{0,60}\d)(?=[^\s"'()]{0,60}[a-z])(?![\w/.-]{1,100}(?:\(|\.[a-z]{1,4}\b))[^\s"'()]{7}/i,
    /(?:TOKEN|SECRET|PASSW(?:OR)?D|_KEY)=["']?(?![$<{*.])[^\s"'`]{8}/,
  ],
  "an absolute home path": [
    /(?:(?<![\w.~}\])>/-])|file:\/\/|\/mnt\/[a-z]|\/var)\/(?:(?:home|Users)\/[\p{L}\d_]|root\/[\w.])/u,
    /\b[a-z]:(?:\\{1,2}|\/)Users(?:\\{1,2}|\/)[\p{L}\d_]/iu,
  ],
  // Loopback is left out: it is the same on every machine, and tells a reader nothing.
  "a private host or address": [
    new RegExp(String.raw`(?<![\w.])(?:${PRIVATE_NETWORKS})\.${OCTET}\.${OCTET}(?!\w|\.\d)`),
    /(?<![\w:])(?:f[cd][\da-f]{2}:[\da-f]{0,4}|fe80:):[\da-f:]/i,
    // Not `.env.local`, `settings.local.json` or `threading.local()`.
    /[a-z\d](?<!\benv)\.(?:ts\.net|home\.arpa|internal|intranet|local|localdomain|lan|corp)(?![\w(-]|\.\w)/i,
    /\b(?:https?|ssh|wss?):\/\/(?!localhost\b)[a-z][\w-]{0,62}(?![\w@-]|\.\w|:[^\d\s])/i,
  ],
};

/** The kinds of private text that `text` holds. It never gives the values, so the result is safe to show or log. */
export function findLeaks(text: string): LeakKind[] {
  return (Object.keys(PATTERNS) as LeakKind[]).filter((kind) => PATTERNS[kind].some((pattern) => pattern.test(text)));
}
