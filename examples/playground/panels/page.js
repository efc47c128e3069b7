// Small helpers for the page. All text goes in as text, never as markup.
import { KingpinError } from '../kingpin.js';

const NOTICE_MILLISECONDS = 3000; // and as long again for each line after the first
let noticeTimer = 0;

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties).append(...children);
  return made;
}

/**
 * A fault stays until the next message.
 * @param {string} text
 */
export function tell(text, isFault = false) {
  const notice = Object.assign(byId('notice'), { textContent: text, className: isFault ? 'fault' : '' });
  clearTimeout(noticeTimer);
  if (isFault) return;
  noticeTimer = window.setTimeout(() => notice.replaceChildren(), NOTICE_MILLISECONDS * text.split('\n').length);
}

/**
 * Does what the user asked for, and shows what it says, or why the library refused.
 * @param {() => string | void} action
 */
export function attempt(action, prefix = '') {
  try {
    const message = action();
    if (message) tell(prefix + message);
  } catch (error) {
    if (!(error instanceof KingpinError)) throw error;
    const unplaced = error.line > 0 && !error.message.includes(`line ${error.line}`);
    tell(`${prefix}${unplaced ? `line ${error.line}: ` : ''}${error.message}`, true);
  }
}

/** @type {(names: string[], selected: number) => HTMLOptionElement[]} */
export const options = (names, selected) => names.map((name, i) => new Option(name, name, false, i === selected));

/** @type {(label: string, names: string[], selected: number, choose: (index: number) => void) => HTMLElement} */
export function choice(label, names, selected, choose) {
  const select = element('select', { onchange: () => attempt(() => choose(select.selectedIndex)) },
    ...options(names, selected));
  return element('label', { className: 'row' }, element('span', {}, label), select);
}
