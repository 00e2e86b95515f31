// Lays out what the server sends (game/phones/page.py), and reports what is tapped. Text is only ever set as text.

import { Field } from "./field.js";

const GONE = 4004;
const DOUBLE_TAP = 400; // milliseconds
const body = document.body, token = body.dataset.token, base = `/${token}`;
const byId = (id) => document.getElementById(id);
const field = new Field(byId("field"), base, tapped);
let page = {}, socket, retry, noteTimer, tapTimer, tool = "", ruler = [], pressed = "";
const drawn = new Map();

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

function dot(colour) {
  const element = make("span", { className: "dot" });
  element.style.background = colour;
  return element;
}

// A part is rebuilt only when its data changes, so it keeps its scrolling and any number that has been picked.
function fill(id, data, children) {
  const key = JSON.stringify(data ?? null), element = byId(id);
  if (drawn.get(id) === key) return;
  drawn.set(id, key);
  const scrolled = element.querySelector(".lines")?.scrollTop, title = element.querySelector("h2")?.textContent;
  element.replaceChildren(...(data ? children(data) : []).filter(Boolean));
  if (scrolled && title === data?.title) element.querySelector(".lines")?.scrollTo(0, scrolled);
}

function note(words) {
  Object.assign(byId("note"), { textContent: words, hidden: false });
  clearTimeout(noteTimer);
  noteTimer = setTimeout(() => (byId("note").hidden = true), 2000 + 40 * words.length);
}

// Talking to the server

async function send(message) {
  try {
    const headers = { "Content-Type": "application/json" };
    const reply = await (await fetch(`${base}/act`, { method: "POST", headers, body: JSON.stringify(message) })).json();
    if (reply.refusal) note(reply.refusal);
    if (reply.seat) {
      localStorage[`seat of ${token}`] = reply.seat;
      localStorage[`invitation of ${reply.seat}`] = token;
      location.replace(`/${reply.seat}`);
    }
    return !reply.refusal;
  } catch {
    connect();
  }
}

async function press(id, value = null) {
  if (pressed === page.version) return;
  pressed = page.version;
  if (!(await send({ do: "press", version: page.version, id, value }))) pressed = "";
}

// The second half of a double tap would land on whichever button had taken the place of the first.
function pressOnce(id, value) {
  body.classList.add("tapped");
  clearTimeout(tapTimer);
  tapTimer = setTimeout(() => body.classList.remove("tapped"), DOUBLE_TAP);
  press(id, value);
}

function connect() {
  clearTimeout(retry);
  if (socket) (socket.onclose = socket.onmessage = null), socket.close();
  socket = new WebSocket(`ws://${location.host}${base}/socket`);
  retry = setTimeout(lost, 5000);
  socket.onmessage = (event) => {
    clearTimeout(retry);
    setOffline(false);
    show(JSON.parse(event.data));
  };
  socket.onclose = (event) => (event.code === GONE ? gone() : lost());
}

function lost() {
  setOffline(true);
  clearTimeout(retry);
  retry = setTimeout(connect, 1000);
  fetch(`${base}/view.json`).then((response) => response.status === 404 && gone(), () => {});
}

function setOffline(offline) {
  body.classList.toggle("offline", offline);
  byId("offline").hidden = !offline;
}

// A seat that has been taken back leads to the invitation again, if that still stands.
async function gone() {
  clearTimeout(retry);
  socket.onclose = null;
  show({ role: "lobby" });
  byId("gone").hidden = false;
  const invitation = localStorage[`invitation of ${token}`];
  if (invitation && (await fetch(`/${invitation}/view.json`)).ok) location.replace(`/${invitation}`);
}

// Drawing

function show(next) {
  const last = page;
  page = next;
  for (const role of ["lobby", "seat", "watch"]) body.classList.toggle(role, page.role === role);
  body.classList.toggle("urgent", !!page.urgent);
  body.dataset.version = page.version ?? "";
  byId("banner").textContent = page.banner ?? "";
  byId("clock").textContent = page.clock ?? "";
  byId("latest").textContent = page.log?.[0]?.text ?? "";
  document.title = page.urgent ? `${page.banner} · Wartable` : "Wartable";
  byId("panel").classList.toggle("waiting", !!page.panel?.waiting);
  fill("order", page.units, (units) => units.map(chip));
  fill("panel", page.panel, panel);
  fill("sheets", page.sheets, (sheets) => sheets.map(sheet));
  fill("log", page.log, (lines) => lines.map(logLine));
  const called = page.urgent && page.banner !== last.banner;
  if (called || page.role !== last.role) showTab("turn");
  if (called) {
    takeTool("");
    byId("order").scrollTo(0, 0);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
  }
  if (page.note && last.role && page.note[0] !== last.note?.[0]) note(page.note[1]);
  field.show(page, called || (page.urgent && String(page.focus) !== String(last.focus)));
}

function chip(unit) {
  const onclick = () => (field.centreOn(unit.at), field.settle());
  return make("button", { className: unit.acting ? "on" : unit.acted ? "acted" : "", onclick },
    dot(unit.colour), make("span", { className: "clip" }, unit.name), unit.number !== null && make("small", {}, unit.number));
}

function button({ label, id, style = "plain", note, on, colour }) {
  const element = make("button", { className: `${style} ${on ? "on" : ""}`, disabled: !id, onclick: () => pressOnce(id) },
    colour && dot(colour), make("span", {}, label, note && make("small", {}, note)));
  if (on) element.ariaPressed = "true";
  return element;
}

function stepper(label, name, output, step) {
  const { less, more } = byId("sheets").dataset;
  return make("div", { className: "stepper" }, label,
    make("button", { ariaLabel: `${less} ${name}`, onclick: () => step(-1) }, "−"), output,
    make("button", { ariaLabel: `${more} ${name}`, onclick: () => step(1) }, "+"));
}

function control(data) {
  const { type, label, id, value, lowest, highest } = data;
  if (type === "text") {
    return make("label", {}, label, make("input", { value, maxLength: 80, onchange: (event) => press(id, event.target.value) }));
  }
  if (type === "number") {
    const step = (by) => value + by >= lowest && value + by <= highest && press(id, value + by);
    return stepper(make("span", {}, label), label, make("output", {}, value), step);
  }
  return button(data);
}

function panel({ title, notes = [], row, lines, pad, footer = [] }) {
  const foot = make("div", { className: "footer" }, footer.map(button));
  return [
    title && make("h2", {}, title),
    ...notes.map((words) => words && make("p", {}, words)),
    row && make("div", { className: "row" }, row.map(button)),
    lines && make("div", { className: "lines" }, lines.map(control)),
    pad && numberPad(pad, foot),
    foot.children.length && foot,
  ];
}

function numberPad({ label, id, value, lowest, highest }, foot) {
  const confirm = make("button", { disabled: true, onclick: () => pressOnce(id, value) }, `${label} …`);
  const keys = Array.from({ length: highest - lowest + 1 }, (_, index) => lowest + index)
    .map((number) => make("button", { onclick: () => pick(number) }, number));
  function pick(number) {
    value = number;
    keys.forEach((key, index) => key.classList.toggle("on", lowest + index === number));
    for (const other of foot.children) other.classList.remove("primary");
    Object.assign(confirm, { className: "primary", disabled: false, textContent: `${label} ${number}` });
  }
  foot.append(confirm);
  if (value !== null) pick(value);
  return make("div", { className: "pad" }, keys);
}

function sheet({ name, colour, subtitle, stats, meters, choices, conditions, more }) {
  return make("div", { className: "sheet" },
    make("h2", {}, dot(colour), name),
    subtitle && make("small", {}, subtitle),
    make("div", { className: "stats" }, stats.map(([label, value]) => make("div", {}, make("b", {}, value), make("small", {}, label)))),
    conditions.length > 0 && make("div", { className: "marks" }, conditions.map((words) => make("span", {}, words))),
    meters.map(meter),
    choices.map(([label, options]) => make("div", {}, make("small", {}, label), make("div", { className: "footer" }, options.map(button)))),
    more.length > 0 && make("details", {}, make("summary", {}, byId("sheets").dataset.details),
      more.map(([label, value]) => make("p", {}, make("b", {}, label), " ", value))));
}

// The number is stepped here, and sent as one change.
function meter({ label, id, value, full, words }) {
  let wanted = value;
  const level = make("div", {}), output = make("output", {});
  const name = make("div", {}, label, " ", make("small", {}, words || `/ ${full}`), make("div", { className: "bar" }, level));
  const set = make("button", { className: "primary", onclick: () => (pressOnce(id, wanted), step(value - wanted)) }, byId("sheets").dataset.set);
  function step(by) {
    wanted = Math.min(full, Math.max(0, wanted + by));
    output.value = wanted;
    level.style.width = `${(100 * wanted) / (full || 1)}%`;
    set.hidden = wanted === value;
  }
  step(0);
  const row = id ? stepper(name, label, output, step) : make("div", { className: "stepper" }, name, output);
  name.after(set);
  return row;
}

function logLine({ text, rolls }) {
  return make("div", {}, text, rolls.map(([label, result]) => make("small", {}, make("b", {}, result), " ", label)));
}

// Tabs and tools

function showTab(name) {
  body.dataset.tab = name;
  for (const tab of byId("tabs").children) tab.classList.toggle("on", tab.dataset.tab === name);
}

function takeTool(name) {
  if (ruler.length) send({ do: "measure", points: (ruler = []) });
  tool = name;
  for (const each of document.querySelectorAll("[data-tool]")) each.classList.toggle("on", each.dataset.tool === name);
}

function tapped(at) {
  byId("note").hidden = true;
  if (tool === "measure") return send({ do: "measure", points: (ruler = ruler.length === 1 ? [...ruler, at] : [at]) });
  if (!tool && body.dataset.tab !== "turn") return showTab("turn");
  send({ do: tool || "tap", at });
  takeTool("");
}

for (const tab of byId("tabs").children) tab.onclick = () => showTab(tab.dataset.tab);
for (const each of document.querySelectorAll("[data-tool]")) {
  each.onclick = () => {
    takeTool(tool === each.dataset.tool ? "" : each.dataset.tool);
    if (tool) note(each.dataset.hint);
  };
}
byId("find").onclick = () => page.focus && (field.centreOn(page.focus), field.settle());

// A locked phone's socket may be dead without having closed.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
addEventListener("offline", () => setOffline(true));

// Scanning the invitation again leads back to the seat that it gave.
const seat = localStorage[`seat of ${token}`];
if (seat) fetch(`/${seat}/view.json`).then((response) => response.ok && location.replace(`/${seat}`));
connect();
