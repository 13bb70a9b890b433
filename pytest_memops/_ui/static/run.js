// Runs a suite, shows its progress, and leads to its report.

import { field, fill, h, option, status, terms } from "/shared/dom.js";
import { get, reportAddress, send } from "./api.js";
import { alert, button, openDialog, primary, reportSummary } from "./parts.js";

const POLL_MS = 300;
const READERS = ["none", "extractive", "system"];
const FIELDS = ["system", "reader", "judge", "sample"];
const REPLACED = { suite: "this run asks the suite in view", report: "this run keeps its own" };

export async function openRunDialog(path) {
  const progress = h("div.progress", { role: "status" });
  const start = primary(h("button", "Run"));
  const stop = button("Stop", () => attempt(() => send("DELETE", "run")), { hidden: true });
  const form = await get("settings", { path }).then(settingsForm, ({ message }) => ({
    view: alert(message),
    order: () => ({}),
  }));

  async function follow({ run }) {
    start.hidden = run.running;
    stop.hidden = !run.running;
    start.classList.toggle("primary", run.stopped || !run.report);
    fill(progress, stateView(run));
    if (!run.running) return revealOutcome(progress);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    if (dialog.open) await follow(await get("run"));
  }

  const content = [form.view, progress];
  const { dialog, attempt } = openDialog(`Run ${path}`, content, [stop, start], async (given) => {
    const state = await send("POST", "run", { path, ...form.order(given) });
    fill(progress, stateView(state.run)).scrollIntoView({ block: "nearest" });
    await follow(state);
  });
  // A run may have failed while the dialog was closed.
  attempt(async () => {
    const { run } = await get("run");
    if (run?.running || (run?.path === path && hasFailed(run))) await follow({ run });
  });
}

const hasFailed = ({ stopped, report }) => !stopped && (!report || report.status === "invalid");

/** Gives the view, and `order`, which picks from its values those that the project does not set. */
function settingsForm({ root, systems, settings, gates, is_own_suite }) {
  const key = `run in ${root}`;
  const last = JSON.parse(localStorage.getItem(key)) ?? { system: settings.answers ? "" : "rag" };
  const own = (name) => settings[name]?.join(", ");
  const input = (label, hint, choices = []) => {
    const name = label.toLowerCase();
    const value = own(name) ?? last[name] ?? "";
    const box = h("input", { name, value, placeholder: own(name) ?? hint, autocomplete: "off" });
    box.setAttribute("list", `${name}-choices`);
    const list = h("datalist", { id: `${name}-choices` }, choices.map((each) => option(each)));
    return [field(label, box), list];
  };
  const others = Object.keys(settings).filter((name) => !FIELDS.includes(name));
  const described = (name) => [
    settings[name].join("\n"),
    name in REPLACED && h("span.muted", ` (${REPLACED[name]})`),
  ];
  const view = [
    input("System", "A built-in system, or your fixture", systems),
    h("div.pair",
      input("Reader", "None: check the evidence", READERS),
      input("Judge", "The reader's model", ["rules"]),
    ),
    input("Sample", "All questions"),
    others.length > 0 && [
      h("h3", "The project's other settings"),
      h("dl.facts", terms(Object.fromEntries(others.map((name) => [name, described(name)])))),
    ],
    gates.some(own) && h("label.tick",
      h("input", { type: "checkbox", name: "gates", checked: is_own_suite }),
      `Apply the gates${is_own_suite ? "" : ", which were set for the project's whole suite"}`,
    ),
  ];
  const order = (given) => {
    const changed = FIELDS.filter((name) => given[name] !== own(name));
    const typed = Object.fromEntries(changed.map((name) => [name, given[name]]));
    localStorage.setItem(key, JSON.stringify(typed));
    return { ...typed, gates: "gates" in given };
  };
  return { view, order };
}

function revealOutcome(progress) {
  const log = progress.querySelector("pre");
  log?.scrollTo(0, log.scrollHeight);
  progress.querySelector("a")?.focus();
  (progress.querySelector(".alert") ?? progress).scrollIntoView({ block: "center" });
}

function stateView({ path, running, stopped, progress: [done, total], report, error, log }) {
  if (running) {
    return [
      h("progress", total ? { value: done, max: total } : {}),
      h("p.muted", total ? `${path}: ${done} of ${total}` : "Starting…"),
    ];
  }
  if (stopped) return status("skipped", "stopped");
  if (report) {
    const open = primary(h("a.button", { href: reportAddress(report.path) }, "Open the report"));
    const outcome = status(report.status, report.status === "passed" ? "finished" : report.status);
    return [outcome, reportSummary(report), open];
  }
  const lines = log.split("\n");
  const cause = lines.findLast((line) => /^(E |ERROR|\S*(Error|Exception)\b)/.test(line));
  return [
    status("error", error ? "did not run" : "ended with no report"),
    alert(error ?? cause?.replace(/^E +/, "") ?? (lines.at(-1) || "pytest said nothing.")),
    h("details", { open: !error }, h("summary", "The end of pytest's output"), h("pre", log)),
  ];
}
