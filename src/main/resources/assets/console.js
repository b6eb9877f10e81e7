'use strict';

/** Changes only what differs, so that focus, selection, typed text, scrolling and open disclosures outlast an update. */
function patch(shown, next) {
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    if (shown.nodeValue !== next.nodeValue) shown.nodeValue = next.nodeValue;
    return;
  }
  for (const name of new Set([...shown.getAttributeNames(), ...next.getAttributeNames()])) {
    const value = next.getAttribute(name);
    if (name === 'open' || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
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
    if (node.nodeName === wanted.nodeName && node.id === wanted.id) return node;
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

htmx.on('htmx:beforeRequest', (event) => {
  const asking = event.detail.elt;
  const unseen = asking.matches('[data-while-open]')
    ? !asking.closest('details').open
    : document.hidden && asking.matches('[hx-trigger^=every]');
  if (unseen) event.preventDefault();
});

function reportTrouble(text) {
  const trouble = document.getElementById('trouble');
  trouble.textContent = text;
  trouble.hidden = !text;
}

for (const silence of ['htmx:sendError', 'htmx:timeout']) {
  htmx.on(silence, () => reportTrouble('Highwater does not answer. This page may be out of date.'));
}
htmx.on('htmx:responseError', (event) => {
  const page = new DOMParser().parseFromString(event.detail.xhr.responseText, 'text/html');
  reportTrouble(page.getElementById('problem')?.textContent ?? 'The request failed. This page may be out of date.');
});
htmx.on('htmx:afterRequest', (event) => event.detail.successful && reportTrouble(''));

document.addEventListener('click', async (event) => {
  const button = event.target.closest('[data-copy]');
  if (!button) return;
  const text = button.closest('figure').querySelector('pre');
  // Browsers offer the clipboard only over HTTPS and on localhost. Elsewhere the selection is ready to be copied.
  getSelection().selectAllChildren(text);
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(text.textContent);
    button.textContent = 'Copied';
  }
});

const invalid = document.querySelector('[aria-invalid=true]');
if (invalid) invalid.focus();
else document.querySelector('main .fault, main [role=alert]')?.scrollIntoView({ block: 'center' });
