import { forEachChild, parse } from "unbash";
import type { Assignment, Command, Redirection, SyntaxNode, Word, WordPart } from "unbash";
import { resolvePath } from "../../base/paths.ts";
import type { Workspace } from "../workspace.ts";
import { sortArguments } from "./arguments.ts";
import { outputOf } from "./output.ts";
import { innerCommands, innerScript, programName } from "./prefixes.ts";
import { MAX_FOLDER, type SimpleCommand, TEMPORARY, UNKNOWN } from "./simple_command.ts";

// Past any of these, what has been seen so far is judged and the rest is taken as unknown.
const MAX_TEXT = 256 * 1024;
const MAX_EXPANDED = 16 * MAX_TEXT;
const MAX_COMMANDS = 2000;
const MAX_DEPTH = 100;
const MAX_ARGUMENTS = 1000;

/** What a subshell has its own copy of. */
interface Scope {
  cwd: string;
  /** For `cd -` and `popd`. */
  previous: string;
  stdin(): string;
}

/** Follows shell text as the shell would run it, taking every branch once. */
class Walk {
  readonly commands: SimpleCommand[] = [];
  readonly #variables = new Map<string, string>();
  readonly #written = new Map<string, () => string>();
  readonly #workspace: Workspace;
  #depth = 0;
  #expanded = 0;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#variables.set("HOME", workspace.home);
    for (const agent of ["CLAUDE", "CURSOR", "GEMINI"]) this.#variables.set(`${agent}_PROJECT_DIR`, workspace.root);
  }

  script(text: string, scope: Scope): void {
    this.#visit(parse(this.#spend(text.slice(0, MAX_TEXT))), scope);
  }

  #spend(text: string): string {
    // Even empty text has a price, so that a great many small expansions end too.
    if ((this.#expanded += 32 + text.length) > MAX_EXPANDED) throw new RangeError("Too much text");
    return text;
  }

  #nested(step: () => void, levels = 1): void {
    if ((this.#depth += levels) > MAX_DEPTH || this.commands.length > MAX_COMMANDS) {
      throw new RangeError("Too many commands");
    }
    step();
    this.#depth -= levels;
  }

  /** The output of the latest command. */
  #output(): () => string {
    const latest = this.commands.at(-1);
    return () => latest ? this.#spend(outputOf(latest, this.#workspace.root)) : UNKNOWN;
  }

  #visit(node: SyntaxNode, scope: Scope): void {
    this.#nested(() => {
      if (node.type === "Command") return this.#command(node, scope);
      if (node.type === "Word") return void this.#word(node, scope);
      if (node.type === "Subshell") return this.#visit(node.body, { ...scope });
      if (node.type === "Pipeline" && node.commands.length > 1) {
        return node.commands.forEach((part, index) =>
          this.#visit(part, { ...scope, stdin: index ? this.#output() : scope.stdin })
        );
      }
      if (node.type === "Redirected") {
        this.#run(this.#redirected([], node.redirects, scope), scope);
        return this.#visit(node.command, scope);
      }
      if (node.type === "For") {
        const words = node.wordlist?.flatMap((word) => this.#fields(word, scope)) ?? [];
        this.#variables.set(node.name.value, words[0] ?? UNKNOWN);
        return this.#visit(node.body, scope);
      }
      forEachChild(node, (child) => this.#visit(child, scope));
    });
  }

  #variable(name: string, scope: Scope): string | undefined {
    if (name === "PWD") return scope.cwd;
    return this.#variables.get(name) ?? (/TMP|TEMP\b|^XDG_|^GITHUB_|_ENV_FILE$/.test(name) ? TEMPORARY : undefined);
  }

  #part(part: WordPart, scope: Scope): string {
    switch (part.type) {
      case "DoubleQuoted":
      case "LocaleString":
        return this.#parts(part.parts, scope);
      case "SimpleExpansion":
        return this.#variable(part.text.slice(1), scope) ?? UNKNOWN;
      case "ParameterExpansion": {
        const { parameter, operation } = part;
        const otherwise = operation?.type === "Default" ? this.#word(operation.operand, scope) : UNKNOWN;
        return this.#variable(parameter, scope) ?? otherwise;
      }
      case "CommandExpansion":
      case "ProcessSubstitution": {
        // The parser reads a substitution's text again at each level, so few levels are followed.
        this.#nested(() => part.script && this.#visit(part.script, { ...scope }), 8);
        const output = this.#output();
        if (part.type === "CommandExpansion") return output().trimEnd();
        const pipe = `/dev/fd/${this.#written.size}`;
        this.#written.set(pipe, output);
        return pipe;
      }
      case "ArithmeticExpansion":
        return UNKNOWN;
      default:
        return "value" in part ? part.value : part.text;
    }
  }

  #parts(parts: readonly WordPart[], scope: Scope): string {
    return parts.map((part) => this.#spend(this.#part(part, scope))).join("");
  }

  #word(word: Word, scope: Scope): string {
    const value = word.parts ? this.#parts(word.parts, scope) : word.value;
    return /^~(?:\/|$)/.test(word.text) ? this.#workspace.home + value.slice(1) : value;
  }

  /** The arguments that a word becomes: `{a,b}`, or an expansion without quotes, may be several. */
  #fields(word: Word, scope: Scope): string[] {
    const value = this.#word(word, scope);
    const braces = word.parts?.find(({ type }) => type === "BraceExpansion")?.text;
    if (braces) {
      return braces.slice(1, -1).split(",", 20).map((choice) => this.#spend(value.replace(braces, () => choice)));
    }
    return word.parts?.length === 1 && /^(?:\$[^'"]|`)/.test(word.text) ? value.split(/\s+/, MAX_ARGUMENTS) : [value];
  }

  #assign({ name, value }: Assignment, scope: Scope): void {
    const words = value.type === "Word" ? [value] : value.elements;
    this.#variables.set(name, words.map((word) => this.#word(word, scope))[0] ?? UNKNOWN);
  }

  #redirected([word = "", ...args]: string[], redirects: readonly Redirection[], scope: Scope): SimpleCommand {
    // A snapshot, so that `cat a > a` does not read itself.
    const written = new Map([...this.#written].slice(-20));
    const read = (path: string) => written.get(path)?.() ?? this.#workspace.read(path)?.slice(0, MAX_TEXT) ?? UNKNOWN;
    const { cwd, stdin } = scope;
    const command: SimpleCommand = { program: programName(word), args, cwd, writes: [], stdin, read };
    for (const redirect of redirects) {
      const text = redirect.type === "HereDoc"
        ? (redirect.body.parts ? this.#parts(redirect.body.parts, scope) : redirect.body.text)
        : (redirect.target ? this.#word(redirect.target, scope) : "");
      if (redirect.type !== "Redirect") command.stdin = () => text;
      else if (redirect.operator === "<") command.stdin = () => read(resolvePath(cwd, text));
      else if (text && !(redirect.operator.endsWith("&") && /^(?:\d+|-|\*)$/.test(text))) {
        command.writes.push(resolvePath(cwd, text));
        command.appends = redirect.operator.endsWith(">>");
      }
    }
    return command;
  }

  #command(node: Command, scope: Scope): void {
    const words: string[] = [];
    for (const item of [...node.prefix, ...(node.name ? [node.name] : []), ...node.args]) {
      if (item.type === "Assignment") this.#assign(item, scope);
      else if (item.type === "Word") words.push(...this.#fields(item, scope));
    }
    this.#run(this.#redirected(words.slice(0, MAX_ARGUMENTS), node.redirects, scope), scope);
  }

  #run(command: SimpleCommand, scope: Scope): void {
    const { program, args } = command;
    if (command.cwd.length > MAX_FOLDER) throw new RangeError("Too deep a folder");
    this.commands.push(command);
    const teed = program === "tee" ? args.map((arg) => resolvePath(command.cwd, arg)) : [];
    const output = this.#output();
    for (const path of [...command.writes, ...teed].slice(0, 5)) {
      this.#written.set(path, command.appends ? () => `${command.read(path)}\n${output()}` : output);
    }
    if (program === "cd" || program === "pushd" || program === "popd") {
      const [folder = program === "cd" ? this.#workspace.home : "-"] = sortArguments(args).operands;
      [scope.cwd, scope.previous] = [folder === "-" ? scope.previous : resolvePath(scope.cwd, folder), scope.cwd];
    }
    if (program === "read") this.#variables.set(args.at(-1) ?? "", command.stdin().split("\n", 1)[0]!);
    for (const inner of innerCommands(command)) this.#nested(() => this.#run(inner, scope));
    const [text, ...positional] = innerScript(command) ?? [];
    if (text === undefined) return;
    positional.forEach((value, index) => this.#variables.set(String(index), value));
    this.script(text, program === "eval" ? scope : { ...scope, cwd: command.cwd });
  }
}

/** Every command that shell text runs, in order, including those in substitutions and behind prefixes. */
export function commandsIn(text: string, cwd: string, workspace: Workspace): SimpleCommand[] {
  const walk = new Walk(workspace);
  try {
    walk.script(text, { cwd, previous: cwd, stdin: () => UNKNOWN });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  return walk.commands;
}
