// Building elements. Strings only ever become text nodes, so a page's words cannot turn into markup.

/** The marks that reorder text could make a value read as another, so each is drawn as a sign of the same length.
 * @param {string} text */
export const visible = (text) => text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "\ufffd");

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {ParentNode} parent @param {string} selector */
export const all = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** @param {number} count @param {string} one @param {string} [many] */
export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** Children that are false or missing are left out.
 * @template {Element} T @param {T} node @param {Child[]} children */
export function fill(node, ...children) {
  node.replaceChildren();
  /** @param {Child} child */
  const add = (child) => {
    if (Array.isArray(child)) child.forEach(add);
    else if (child) node.append(typeof child === "string" ? visible(child) : child);
  };
  add(children);
  return node;
}

/** "div.a.b" is a div of the classes a and b.
 * @param {string} selector @param {Child[]} children */
export function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  return fill(node, children);
}

/** @param {string} classes @param {() => void} action @param {Child[]} children */
export function button(classes, action, ...children) {
  const node = /** @type {HTMLButtonElement} */ (element(`button.${classes}`, children));
  node.type = "button";
  node.addEventListener("click", action);
  return node;
}

/** @param {string} label @param {string | null} url */
export function link(label, url) {
  if (!url || !/^(https?|ftp):\/\//i.test(url)) return label;
  return Object.assign(element("a", label), { href: url, title: url, target: "_blank", rel: "noopener noreferrer" });
}

/** @param {HTMLElement} node @param {Record<string, string>} properties */
export function styled(node, properties) {
  for (const [name, value] of Object.entries(properties)) node.style.setProperty(name, value);
  return node;
}

/** @template {HTMLElement} T @param {T} node @param {string} label */
export function labelled(node, label) {
  node.title = node.ariaLabel = visible(label);
  return node;
}

/** @param {string} classes @param {string} name @param {Child} note @param {Child[]} children */
export function panel(classes, name, note, ...children) {
  return element(`section.panel.${classes}`, element("h3", name, note && element("span", note)), children);
}

/** Scrolls one pane and no other, and only if the node is not in view already.
 * @param {Element | null | undefined} node @param {Element} pane */
export function reveal(node, pane) {
  if (!node) return;
  const box = node.getBoundingClientRect();
  const frame = pane.getBoundingClientRect();
  if (box.top >= frame.top && box.bottom <= frame.bottom) return;
  pane.scrollTop += box.top - frame.top - Math.max(16, (frame.height - box.height) / 3);
}

/** A narrow screen shows one pane at a time.
 * @param {string} pane */
export function showPane(pane) {
  document.body.dataset.pane = pane;
  for (const tab of all(document, "footer button")) tab.ariaPressed = String(tab.dataset.pane === pane);
}

/** @param {string} message */
export function say(message) {
  fill(byId("status"), message).title = visible(message);
}
