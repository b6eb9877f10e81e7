'use strict';

// A page that is being loaded again asks nothing more: a second answer would start that over, and lose its notice.
let reloading = false;
htmx.on('htmx:beforeOnLoad', (event) => (reloading ||= event.detail.xhr.getResponseHeader('HX-Refresh') !== null));

htmx.on('htmx:beforeRequest', (event) => {
  const asking = event.detail.elt;
  const unseen = asking.matches('[data-while-open]')
    ? !asking.closest('details').open
    : document.hidden && asking.matches('[hx-trigger^=every]');
  if (unseen || reloading) event.preventDefault();
});

function reportTrouble(text) {
  const trouble = document.getElementById('trouble');
  trouble.textContent = text;
  trouble.hidden = !text;
}

for (const silence of ['htmx:sendError', 'htmx:timeout']) {
  htmx.on(silence, () => reportTrouble('Highwater does not answer. This page may be out of date.'));
}

// That a form was not taken stays true when its preview is answered.
let formRefused = false;
htmx.on('htmx:responseError', (event) => {
  formRefused ||= event.detail.elt.id === 'live';
  const page = new DOMParser().parseFromString(event.detail.xhr.responseText, 'text/html');
  reportTrouble(page.getElementById('problem')?.textContent ?? 'The request failed. This page may be out of date.');
});
htmx.on('htmx:afterRequest', (event) => {
  if (!event.detail.successful) return;
  if (event.detail.target.id === 'fields') formRefused = false;
  if (!formRefused) reportTrouble('');
});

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
