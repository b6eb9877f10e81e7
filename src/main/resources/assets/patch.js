'use strict';

/**
 * The swap style "patch" changes only what differs, so that focus, typed text, scrolling and open disclosures outlast an update.
 * A control keeps what the person has made of it, until the server gives it another value than it gave before.
 */
(() => {
  function patch(shown, next) {
    if (shown.nodeType !== Node.ELEMENT_NODE) {
      if (shown.nodeValue !== next.nodeValue) shown.nodeValue = next.nodeValue;
    } else if (shown instanceof HTMLSelectElement) {
      patchList(shown, next);
    } else if (shown instanceof HTMLInputElement) {
      patchInput(shown, next);
    } else {
      patchAttributes(shown, next);
      patchChildren(shown, next);
    }
  }

  function patchAttributes(shown, next) {
    for (const name of new Set([...shown.getAttributeNames(), ...next.getAttributeNames()])) {
      const value = next.getAttribute(name);
      if (name === 'open' || value === shown.getAttribute(name)) continue;
      if (value === null) shown.removeAttribute(name);
      else shown.setAttribute(name, value);
    }
  }

  /** A browser remembers the option that was picked, not its value, so no option may be made into another. */
  function patchList(shown, next) {
    const given = (list) => (list.querySelector('[selected]') ?? list.options[0])?.value;
    const offered = (list) => JSON.stringify([...list.options].map((option) => [option.value, option.text]));
    const keepsPick = given(shown) === given(next) && [...next.options].some((option) => option.value === shown.value);
    const wanted = keepsPick ? shown.value : given(next);
    patchAttributes(shown, next);
    if (offered(shown) === offered(next)) {
      [...shown.options].forEach((option, place) => patchAttributes(option, next.options[place]));
    } else {
      shown.replaceChildren(...next.options);
    }
    if (shown.value !== wanted) shown.value = wanted;
  }

  function patchInput(shown, next) {
    if (shown.defaultChecked !== next.defaultChecked) shown.checked = next.defaultChecked;
    if (shown.defaultValue !== next.defaultValue && shown !== document.activeElement) shown.value = next.defaultValue;
    patchAttributes(shown, next);
  }

  function patchChildren(shown, next) {
    let cursor = shown.firstChild;
    for (const child of [...next.childNodes]) {
      const match = counterpart(child, cursor);
      if (match) {
        removeBetween(cursor, match);
        patch(match, child);
        cursor = match.nextSibling;
      } else {
        shown.insertBefore(child, cursor);
      }
    }
    removeBetween(cursor, null);
  }

  /** What is passed over gets removed, so text passes over nothing, and an element without an id none that has one. */
  function counterpart(wanted, first) {
    for (let node = first; node; node = node.nextSibling) {
      // No control becomes that of another field.
      if (node.nodeName === wanted.nodeName && ['id', 'name', 'type'].every((trait) => node.getAttribute?.(trait) === wanted.getAttribute?.(trait))) return node;
      if (wanted.nodeType !== Node.ELEMENT_NODE || (node.id && !wanted.id)) break;
    }
    return null;
  }

  function removeBetween(first, end) {
    for (let node = first; node !== end; ) {
      const following = node.nextSibling;
      node.remove();
      node = following;
    }
  }

  htmx.defineExtension('patch', {
    handleSwap(style, target, fragment) {
      if (style !== 'patch') return false;
      patch(target, fragment.firstElementChild);
      return [target];
    },
  });
})();
