// Describing elements, and the one keyed update that makes the document match a description.
// Text only ever goes in as text nodes, so a name can never become markup.

import { redraw } from "../state/store.js";

/**
 * `key` tells siblings apart, `onNAME` listens, and `mounted` is given a new element once it is
 * in the document.
 * @typedef {{key?: string | number, mounted?: (element: any) => void, [name: string]: any}} Attributes
 * @typedef {{tag: string, attributes: Attributes, children: Child[]}} Described
 * @typedef {{key: string, depends: unknown[], draw: () => Described}} Memo
 * @typedef {Described | Memo | string | number | boolean | null | undefined | Children} Child
 * @typedef {Child[]} Children
 * @typedef {{node: any, tag: string, attributes: Attributes, kids: Map<string, Live>, depends?: unknown[]}} Live
 */

/**
 * `h("p.hint", {title}, "text")`. Children that are false, null or empty draw nothing.
 * @param {string} selector @param {Attributes} [attributes] @param {Child[]} children
 * @returns {Described}
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const all = [...classes, attributes.class].filter(Boolean).join(" ");
  return { tag, attributes: all ? { ...attributes, class: all } : attributes, children };
}

/**
 * Drawn again only when one of `depends` is no longer the same (`===`).
 * @param {string} key @param {unknown[]} depends @param {() => Described} draw @returns {Memo}
 */
export const memo = (key, depends, draw) => ({ key, depends, draw });

/** The `mounted` callbacks of the elements that this update has made. @type {(() => void)[]} */
const toMount = [];

/** Gives the function that updates the content of `root`. @param {Element} root */
export function mount(root) {
  /** @type {Live} */
  const live = { node: root, tag: "", attributes: {}, kids: new Map() };
  root.replaceChildren();
  return (/** @type {Child} */ content) => {
    updateChildren(live, [content]);
    for (const call of toMount.splice(0)) call();
  };
}

/**
 * Gives each child an id: its key, or else its position. Children that draw nothing keep their
 * positions, so that one appearing does not shift the ids of the rest.
 * @param {Child[]} children @param {string} path
 * @param {Map<string, Described | Memo | string>} found
 */
function flatten(children, path, found) {
  children.forEach((child, place) => {
    if (Array.isArray(child)) flatten(child, `${path}${place}.`, found);
    else if (typeof child === "object" && child) {
      const key = "draw" in child ? child.key : child.attributes.key;
      const id = `${path}#${key}`;
      found.set(key == null || found.has(id) ? `${path}${place}` : id, child);
    } else if (typeof child === "number" || (typeof child === "string" && child))
      found.set(`${path}${place}`, `${child}`);
  });
  return found;
}

/** @param {Live} parent @param {Child[]} children */
function updateChildren(parent, children) {
  const old = parent.kids;
  if (!old.size && !children.length) return;
  parent.kids = new Map();
  for (const [id, child] of flatten(children, "", new Map()))
    parent.kids.set(id, updated(old.get(id), child, parent));
  for (const [id, live] of old) {
    if (parent.kids.get(id) === live) continue;
    // Closing gives the focus back to what opened it.
    if (live.tag === "dialog") live.node.close();
    live.node.remove();
  }
  let next = parent.node.firstChild;
  for (const { node } of parent.kids.values()) {
    if (node === next) next = next.nextSibling;
    else parent.node.insertBefore(node, next);
  }
}

/**
 * Makes `old` match `child`, or makes a new node if it is of another kind.
 * @param {Live | undefined} old @param {Described | Memo | string} child @param {Live} parent
 * @returns {Live}
 */
function updated(old, child, parent) {
  if (typeof child === "string") {
    if (old?.tag !== "") return { node: new Text(child), tag: "", attributes: {}, kids: new Map() };
    if (old.node.data !== child) old.node.data = child;
    return old;
  }
  if ("draw" in child) {
    const { depends } = child;
    if (old?.depends?.length === depends.length && old.depends.every((d, n) => d === depends[n]))
      return old;
    return Object.assign(updated(old, child.draw(), parent), { depends });
  }
  const { tag, attributes } = child;
  const live = old?.tag === tag ? old : created(child, parent);
  const was = live.attributes;
  live.attributes = attributes;
  live.depends = undefined;
  for (const name in was) if (!(name in attributes)) setAttribute(live, name, undefined, was[name]);
  for (const name in attributes) setAttribute(live, name, attributes[name], was[name]);
  updateChildren(live, child.children);
  // These follow the state even when the user has changed them, and a list needs its options first.
  for (const name of ["value", "checked"]) {
    const value = attributes[name];
    if (value !== undefined && live.node[name] !== value) live.node[name] = value;
  }
  return live;
}

/** @param {Described} described @param {Live} parent @returns {Live} */
function created({ tag, attributes }, parent) {
  const space = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.node.namespaceURI;
  const node = document.createElementNS(space, tag);
  const { mounted } = attributes;
  if (mounted) toMount.push(() => mounted(node));
  return { node, tag, attributes: {}, kids: new Map() };
}

const NOT_ATTRIBUTES = new Set(["key", "mounted", "value", "checked"]);

/** @param {Live} live @param {string} name @param {any} value @param {any} was */
function setAttribute(live, name, value, was) {
  const { node } = live;
  if (value === was || NOT_ATTRIBUTES.has(name)) return;
  if (name.startsWith("on")) {
    // Every redraw brings a new handler, so the listener looks up the current one.
    if (!was) node[name] = (/** @type {Event} */ event) => handle(live.attributes[name], event);
  } else if (name === "style") {
    for (const key in { ...was, ...value })
      if (value?.[key] !== was?.[key]) node.style.setProperty(key, value?.[key] ?? "");
  } else if (value == null || (value === false && !name.startsWith("aria-")))
    node.removeAttribute(name);
  else node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
}

/**
 * Runs a handler and redraws, and redraws again after the promise that it returns.
 * @template {Event} E @param {((event: E) => unknown) | undefined} handler @param {E} event
 */
export function handle(handler, event) {
  if (!handler) return;
  const result = handler(event);
  if (result instanceof Promise) result.finally(redraw);
  redraw();
}

/** Loads a screen's own styles: `await useStyles(new URL("odds.css", import.meta.url))`. @param {URL} url */
export const useStyles = (url) =>
  new Promise((done) => {
    const attributes = { rel: "stylesheet", href: url.href, onload: done, onerror: done };
    document.head.append(Object.assign(document.createElement("link"), attributes));
  });
