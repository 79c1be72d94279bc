// Building elements. Strings only ever become text nodes, so a page's words cannot turn into markup.

const KINDS = {
  person: "Person",
  job: "Affiliations",
  degree: "Degrees",
  paper: "Publications",
  award: "Awards",
  activity: "Activities",
  warning: "Warnings",
};

const byId = (id) => document.getElementById(id);
const counted = (count, word) => `${count.toLocaleString("en")} ${word}${count === 1 ? "" : "s"}`;

// "div.a.b" is a div of the classes a and b. Children that are false or missing are left out.
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  for (const child of children.flat(2)) if (child) node.append(child);
  return node;
}

function button(classes, action, ...children) {
  const node = element(`button.${classes}`, children);
  node.type = "button";
  node.addEventListener("click", action);
  return node;
}

function link(label, url) {
  if (!/^(https?|ftp):\/\//i.test(url)) return label;
  return Object.assign(element("a", label), { href: url, title: url, target: "_blank", rel: "noopener noreferrer" });
}

function styled(node, properties) {
  for (const [name, value] of Object.entries(properties)) node.style.setProperty(name, value);
  return node;
}

function labelled(node, label) {
  node.title = node.ariaLabel = label;
  return node;
}

// Scrolls one pane and no other, and only if the node is not in view already.
function reveal(node, pane) {
  const box = node.getBoundingClientRect();
  const frame = pane.getBoundingClientRect();
  if (box.top >= frame.top && box.bottom <= frame.bottom) return;
  pane.scrollTop += box.top - frame.top - Math.max(16, (frame.height - box.height) / 3);
}
