// Runs a suite, shows its progress, and leads to its report.

import { field, fill, h, option, status } from "/shared/dom.js";
import { get, reportAddress, send } from "./api.js";
import { alert, button, openDialog, primary, reportSummary } from "./parts.js";

const POLL_MS = 300;
const READERS = ["none", "extractive", "system"];

export async function openRunDialog(path) {
  const last = JSON.parse(localStorage.getItem("run") ?? '{"system": "rag"}');
  const input = (name, placeholder, list) => {
    const element = h("input", { name, placeholder, value: last[name] ?? "", autocomplete: "off" });
    if (list) element.setAttribute("list", list.id);
    return element;
  };
  const systems = h("datalist", { id: "systems" });
  const readers = h("datalist", { id: "readers" }, READERS.map((name) => option(name)));
  const progress = h("div.progress", { role: "status" });
  const start = primary(h("button", "Run"));
  const stop = button("Stop", () => attempt(() => send("DELETE", "run")), { hidden: true });
  const content = [
    field("System", input("system", "A built-in system, or your fixture", systems)),
    h("div.pair",
      field("Reader", input("reader", "A model", readers)),
      field("Sample", input("sample", "All questions")),
    ),
    h("p.muted", "With no reader, it checks that the evidence is recalled. Gates are off."),
    systems, readers, progress,
  ];

  async function follow({ run }) {
    start.hidden = run.running;
    stop.hidden = !run.running;
    start.classList.toggle("primary", run.stopped || !run.report);
    fill(progress, stateView(run));
    if (!run.running) return progress.querySelector("a")?.focus();
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    if (dialog.open) await follow(await get("run"));
  }

  const { dialog, attempt } = openDialog(`Run ${path}`, content, [stop, start], async (given) => {
    localStorage.setItem("run", JSON.stringify(given));
    await follow(await send("POST", "run", { path, ...given }));
  });
  await attempt(async () => {
    const state = await get("run");
    fill(systems, state.systems.map((name) => option(name)));
    if (state.run?.running) await follow(state);
  });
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
    const outcome = report.status === "invalid" ? status("invalid") : status("passed", "finished");
    return [outcome, reportSummary(report), open];
  }
  return [
    status("error", error ? "did not run" : "ended with no report"),
    error && alert(error),
    h("details", { open: !error }, h("summary", "The end of pytest's output"), h("pre", log)),
  ];
}
