// The host sends a whole view whenever it changes, and this page draws it. Every word goes in as
// text, never as markup.

const REPLACED = 4000;
// The window's shades of the seats' colours.
const PLAIN = {
  red: "#e23034", blue: "#2a6ce4", yellow: "#fcd22c", green: "#30a84c", purple: "#8e48cc", orange: "#fa881e",
};
const part = (id) => document.getElementById(id);
let socket, retryTimer, toastTimer, shownForm, shownQuestion;
let failures = 0, hasEnded = false, hasPicked = false;

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// A cast's marble is one picture on a sheet, which is twelve pictures wide. A marble whose colour
// only the big screen knows carries its initial.
function paint(marble, { name, colour, sprite }) {
  marble.dataset.initial = colour ? "" : [...name][0];
  marble.classList.toggle("pictured", sprite != null);
  marble.style.setProperty("--colour", PLAIN[colour] ?? colour ?? "");
  marble.style.setProperty("--column", sprite % 12);
  marble.style.setProperty("--row", Math.floor(sprite / 12));
  return marble;
}

const newMarble = (look) => paint(make("span", { className: "marble" }), look);
const send = (request) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(request));

function toast(text) {
  Object.assign(part("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (part("toast").hidden = true), 4000);
}

// A marble that somebody has is faint. It can still be picked, but is never the one suggested.
function drawForm(form) {
  part("form").hidden = !form;
  if (!form) return;
  if (!shownForm) {
    part("name").maxLength = form.longest;
    part("marbles").className = form.marbles.length > 12 ? "many" : "";
    part("marbles").replaceChildren(...form.marbles.map((marble, value) => make("label", {},
      make("input", { type: "radio", name: "marble", value, ariaLabel: marble.name, onclick: () => (hasPicked = true) }),
      newMarble(marble))));
  }
  shownForm = form;
  const all = [...part("marbles").querySelectorAll("input")];
  const taken = form.taken.length < all.length ? form.taken : [];
  all.forEach((each, number) => each.classList.toggle("taken", taken.includes(number)));
  const free = all.filter((each) => !each.matches(".taken")).slice(0, 12);
  if (!hasPicked && !part("marbles").querySelector(":checked:not(.taken)")) {
    free[Math.floor(Math.random() * free.length)].checked = true;
  }
  drawPreview();
}

const picked = () => shownForm.marbles[new FormData(part("form")).get("marble")];

function drawPreview() {
  paint(part("preview"), picked());
  part("picked").textContent = picked().name;
}

function drawMe(me) {
  part("me").hidden = !me;
  if (!me) return;
  paint(part("my-marble"), me);
  part("my-name").textContent = me.name;
  for (const id of ["big", "line", "footnote"]) part(id).textContent = me[id] ?? "";
  part("big").classList.toggle("long", me.big?.length > 8);
  part("me").classList.toggle("brief", !me.big);
  part("me").dataset.medal = me.medal ?? "";
  part("chance").hidden = !me.odds;
  part("chance-bar").style.width = `${100 * me.chance}%`;
  part("chance-words").textContent = me.odds;
}

const prize = (tag, { picture, label, note }) => make(tag, { className: "prize" },
  make("img", { src: picture, alt: "" }), label, make("small", {}, note ?? ""));

// A question is drawn only when it changes, so that news does not undo a half-made choice.
function drawQuestion(question) {
  const card = part("question"), text = JSON.stringify(question);
  card.hidden = !question;
  if (shownQuestion === (shownQuestion = text) || !question) return;
  const { turn, heading, hint, cards = [], options = [], extra, confirm } = question;
  const answer = { do: "choose", turn, option: null, extra: false };
  const lock = make("button", { className: "primary", disabled: true, onclick: () => send(answer) }, confirm);
  const buttons = options.map((option, number) => Object.assign(
    option.picture ? prize("button", option) : make("button", {}, option.label),
    { ariaPressed: "false", onclick() {
      buttons.forEach((button, each) => (button.ariaPressed = String(each === number)));
      answer.option = number;
      lock.disabled = false;
    } }));
  const wide = options.some((option) => option.label.length > 3);
  card.replaceChildren(make("h2", { dir: "auto" }, heading), make("p", {}, hint ?? ""));
  if (cards.length) card.append(make("div", { className: "cards" }, ...cards.map((each) => prize("div", each))));
  if (options.length) card.append(make("div", { className: wide ? "options wide" : "options" }, ...buttons));
  if (extra) card.append(make("button", { ariaPressed: "false", onclick() {
    this.ariaPressed = String((answer.extra = !answer.extra));
  } }, extra));
  if (options.length) {
    card.append(lock);
    navigator.vibrate?.(60);
  }
}

function draw(view) {
  document.body.className = view.seated ? "seated" : "";
  document.title = view.title;
  for (const id of ["title", "status", "heading", "notice"]) part(id).textContent = view[id] ?? "";
  part("notice").hidden = !view.notice;
  part("leave").hidden = !view.may_leave;
  drawForm(view.form);
  drawMe(view.me);
  drawQuestion(view.question);
  part("table").hidden = !view.rows.length;
  part("rows").replaceChildren(...view.rows.map((row) => make("li",
    { className: row.name === view.me?.name ? "mine" : "" },
    newMarble(row),
    make("bdi", { className: "name" }, row.name),
    make("span", { className: "figure" }, row.figure))));
  if (view.refusal) toast(view.refusal);
}

function connect() {
  clearTimeout(retryTimer);
  if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
  socket = new WebSocket(`ws://${location.host}${location.pathname}live`);
  socket.onmessage = (event) => {
    failures = 0;
    const view = JSON.parse(event.data);
    hasEnded = view.is_last;
    draw(view);
  };
  socket.onclose = (event) => {
    document.body.classList.add("offline");
    if (event.code === REPLACED) {
      part("status").textContent = "This is open in another tab";
      return;
    }
    const lost = navigator.cookieEnabled ? "Looking for the host…" : "Allow cookies, then reload";
    if (!hasEnded) part("status").textContent = lost;
    retryTimer = setTimeout(connect, Math.min(500 * ++failures, 3000) * (0.5 + Math.random()));
  };
}

part("form").onchange = drawPreview;
part("form").onsubmit = (event) => {
  event.preventDefault();
  document.activeElement.blur();
  send({ do: "join", name: part("name").value, marble: picked().name });
};
part("leave").onclick = () => confirm("Take your marble out?") && send({ do: "leave" });
// A phone that has slept, or changed its network, may hold a dead line without knowing.
document.onvisibilitychange = window.ononline = () => document.hidden || connect();
connect();
