import { checkProject } from "../project/doctor/check_project.ts";
import type { Finding } from "../project/doctor/finding.ts";
import { checkProgram } from "../project/doctor/handshake.ts";
import { findProject } from "../project/sites.ts";
import { checkHub } from "./doctor/check_hub.ts";
import type { Command } from "./frame/command.ts";
import { strong } from "./frame/output.ts";

function row({ subject, status, detail, fix }: Finding): string {
  const label = `${status.padEnd(4)}  ${subject.padEnd(11)}  `;
  const text = (fix ? `${detail}\n${fix}` : detail).replaceAll("\n", `\n${" ".repeat(label.length)}`);
  return (status === "fail" ? strong(label) : label) + text;
}

/** `adhd-hub doctor` */
export const command: Command = {
  about:
    "Calls the Hub, makes an MCP handshake, runs each installed hook, and says what is enforced for each agent.\n" +
    "Exits 1 on a fault. A project that is not set up, or not guarded, is none.",
  options: { project: { value: "DIR", about: "The project to check (default: this folder's)" } },
  async run({ text }) {
    const env = Deno.env.toObject();
    const project = findProject(text("project") ?? ".");
    const findings = [await checkProgram(env), ...await checkHub(env, new Date()), ...await checkProject(project, env)];
    const failed = findings.some(({ status }) => status === "fail");
    return { text: findings.map(row).join("\n"), json: { ok: !failed, findings }, failed };
  },
};
